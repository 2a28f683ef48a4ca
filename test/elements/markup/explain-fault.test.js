// The build's checks report wrong markup. ../live/watcher.dom.test.js has the browser log the same cases.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readPageMarkup } from '../../../dist/site/src/html/read-page.js';
import { WRONG_MARKUP } from './cases/wrong-markup.js';

for (const [name, [markup, message]] of Object.entries(WRONG_MARKUP)) {
  test(`${name} is a finding`, () => {
    const messages = readPageMarkup(markup).problems.map((problem) => problem.message);
    assert.match(messages.join(), message);
  });
}

test('flags that say true, and the attributes of HTML and of frameworks, are in order', () => {
  const markup = `<webmcp-tool name="t" description="Test." autosubmit="true" readonly="readonly"
    class="a" data-x x-data hx-boost wire:key="1" @click="a" _ngcontent-c1><form></form></webmcp-tool>`;
  assert.deepEqual(readPageMarkup(markup).problems, []);
});
