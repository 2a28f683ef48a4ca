import assert from 'node:assert/strict';
import { test } from 'node:test';
import { manifestMatcher } from '../../dist/cli/src/manifest-match.js';

const entry = (pages, description = 'Rename the project.') => ({
  name: 'rename_project',
  description,
  pages,
});
const offered = (description) => ({ name: 'rename_project', description, mustBeListed: true });

/** Whether a page with no tools is told that it lacks a tool that the manifest lists for `page`. */
const isExpected = (page, path) => manifestMatcher([entry([page])])(path, []).length > 0;

test('`:name` and `*` in a path stand for any one segment', () => {
  for (const pattern of ['/projects/:id', '/projects/*', 'https://shop.example/projects/:id']) {
    assert.equal(isExpected(pattern, '/projects/7'), true, pattern);
    assert.equal(isExpected(pattern, '/projects/7/'), true, pattern);
    for (const path of ['/projects', '/projects/7/settings', '/teams/7']) {
      assert.equal(isExpected(pattern, path), false, `${pattern} ${path}`);
    }
  }
  assert.equal(isExpected('/projects/:id/', '/projects/7/settings'), true);
});

test('a path without a pattern names one page, however a host spells it', () => {
  assert.equal(isExpected('/docs/', '/docs/index.html'), true);
  assert.equal(isExpected('/docs/', '/docs/install'), false);
});

test('a tool is compared with the entry for its page, and an exact path wins over a pattern', () => {
  const compare = manifestMatcher([entry(['/projects/new'], 'New.'), entry(['/projects/:id'], 'Old.')]);
  assert.deepEqual(compare('/projects/7', [offered('Old.')]), []);
  assert.deepEqual(compare('/projects/new', [offered('New.')]), []);
  assert.match(compare('/projects/7', [offered('New.')])[0].message, /differ in the tool's description/);
});
