import assert from 'node:assert/strict';
import { test } from 'node:test';
import { coversPage } from '../../../dist/runtime/src/typed/pages.js';

test('@pages names a page however a host spells it', () => {
  for (const [path, page, expected] of [
    ['/', '/index.html', true],
    ['/', '/about.html', false],
    ['/index.html', '/', true],
    ['/docs/', '/docs', true],
    ['/docs/', '/docs/a/b.html', true],
    ['/docs/', '/docs-old.html', false],
    ['/docs', '/docs/a.html', false],
    ['/cart', '/cart.html', true],
    ['/cart.html', '/cart/', true],
    ['/결제/'.normalize('NFD'), '/%ea%b2%b0%ec%a0%9c/a', true],
    ['/my%20page.html', '/my page.html', true],
    ['/100%.html', '/100%.html', true],
    ['/cart', '/cart.htm', true],
    ['/docs/', '/docs/index.htm', true],
    ['/projects/:id/settings', '/projects/7/settings/', true],
    ['/projects/:id/settings', '/projects/7/8/settings', false],
    ['/projects/:id/', '/projects/7/8/settings', true],
    ['/blog/*', '/blog/a.html', true],
    ['/blog/*', '/blog/', false],
    ['/:language', '/', false],
  ])
    assert.equal(coversPage([path], page), expected, `${path} and ${page}`);
});
