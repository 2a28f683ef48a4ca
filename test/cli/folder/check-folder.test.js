import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertCannotRun, findingsOf, folderWith, menupan } from '../../support/cli.js';

const STORED = '.well-known/webmcp.json';
const search = (description = '제목으로 책을 검색합니다.') =>
  `<webmcp-tool name="search_books" description="${description}" readonly autosubmit>\n<form><label>제목 <input name="q"></label></form>\n</webmcp-tool>`;

test('check reports a tool of a shared layout once, and a manifest that has gone stale', async (t) => {
  const dir = folderWith(t, { 'a.html': search(), 'b.html': search() });
  assert.equal((await menupan(['manifest', dir])).status, 0);
  assert.deepEqual(await findingsOf(dir), []);
  for (const page of ['a.html', 'b.html']) writeFileSync(join(dir, page), search('검색'));
  assert.deepEqual(await findingsOf(dir), [
    'short-description search_books',
    'manifest-mismatch search_books',
  ]);
  assert.deepEqual(await findingsOf(dir, '--off', 'short-description,manifest-mismatch'), []);
});

test("check judges a folder's markup, and the typed tools in its manifest", async (t) => {
  const dir = folderWith(t, {
    'index.html':
      '<form toolname="pay_bill" tooldescription="Pay the open bill." toolautosubmit></form><webmcp-confirm tool="pay_bill"></webmcp-confirm>',
    [STORED]: JSON.stringify({
      tools: [
        { name: 'pay_bill' },
        {
          name: 'delete_account',
          description: 'Removes the member for good.',
          inputSchema: { type: 'object', properties: {} },
          outputSchema: { type: 'object' },
          pages: ['/shop/'],
        },
      ],
    }),
  });
  assert.deepEqual(await findingsOf(dir), ['invalid-markup', 'missing-consent delete_account']);
  assert.deepEqual(await findingsOf(folderWith(t, { 'index.html': '<p>Hello' })), ['no-tools']);
});

test('check reports a required field that no agent can fill in', async (t) => {
  const form = (field) =>
    `<webmcp-tool name="ask_question" description="Put a question to the help desk, which answers by mail."><form><label>Question <input name="q"></label>${field}</form></webmcp-tool>`;
  const findings = (field) => findingsOf(folderWith(t, { 'index.html': form(field) }));
  assert.deepEqual(await findings('<input type="password" name="p" required>'), [
    'unfillable-field ask_question',
  ]);
  assert.deepEqual(await findings('<input type="password" name="p">'), []);
});

test('check explains a mistyped folder, and an option that needs a browser', async (t) => {
  await assertCannotRun(['check', 'dits'], /"dits" is not a folder/);
  await assertCannotRun(['check', folderWith(t), '--headed'], /no effect/);
  await assertCannotRun(['check', 'localhost:1', '--base', '/shop/'], /--base has no effect/);
});
