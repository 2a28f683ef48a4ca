import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { menupan, siteFor } from '../support/cli.js';
import { pageWith } from '../support/server.js';
import { SIDE_BY_SIDE } from '../support/side-by-side.js';

const HOSTILE = 'a\x1b[2Jb\x9bc\u202Ed\re';
// The tool comes from a timer, so this page also shows that each command waits for a late tool.
const PAGE = pageWith(
  `<script>const text = ${JSON.stringify(HOSTILE).replace('\x9b', '\\x9b')};
  setTimeout(() => document.modelContext.registerTool({ name: 'delete_note', description: text, execute: () => text,
    inputSchema: { type: 'object', properties: { [text]: { enum: [text] } } } }), 600)</script>`,
  { head: '' },
);

describe("a page's text sends no control code to the terminal, and survives in JSON", SIDE_BY_SIDE, () => {
  for (const [command, ...args] of [['list'], ['check'], ['call', 'delete_note']]) {
    test(command, async (t) => {
      const { url } = await siteFor(t, { '/': PAGE });
      const { stdout, stderr, json } = await menupan([command, url, ...args]);
      assert.match(stdout, /a\\u001b\[2Jb/);
      assert.doesNotMatch(stdout + stderr, /[^\n\P{Cc}]|\p{Bidi_Control}/u);
      if (command === 'call') assert.equal(json().result, HOSTILE);
    });
  }
});
