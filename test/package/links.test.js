import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { test } from 'node:test';
import { globSync } from 'tinyglobby';
import { ROOT } from '../support/server.js';
import { proseOf } from './markdown.js';

const PAGES = globSync(['*.md', 'docs/**/*.md'], { cwd: ROOT });

const captures = (page, pattern) => [...proseOf(page).matchAll(pattern)].map(([, text]) => text);

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (page) =>
  captures(page, /^#+ (.*)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );

/** Fails with each thing that `find` gives for a page, unless it `exists`. */
function assertAllExist(find, exists) {
  const found = PAGES.flatMap((page) => find(page).map((name) => ({ page, name })));
  assert.ok(found.length);
  assert.deepEqual(
    found.filter((entry) => !exists(entry)),
    [],
  );
}

test('every relative link in the README and the manual leads to a file and a heading that exist', () => {
  assertAllExist(
    (page) => captures(page, /\]\((?!\w+:)([^)]+)\)/g),
    ({ page, name }) => {
      const [path, anchor] = name.split('#');
      const target = path ? posix.join(posix.dirname(page), path) : page;
      return existsSync(ROOT + target) && (!anchor || anchorsOf(target).includes(anchor));
    },
  );
});

test('every path of the repository that the README and the manual name exists', () => {
  assertAllExist(
    (page) => captures(page, /`((?:packages|test|scripts|demo|docs|dist)\/[\w./-]*)`/g),
    ({ name }) => existsSync(ROOT + name),
  );
});

test('the README links to every page of the manual', () => {
  const readme = proseOf('README.md');
  assert.deepEqual(
    PAGES.filter((page) => page !== 'README.md' && !readme.includes(`](${page})`)),
    [],
  );
});
