import assert from 'node:assert/strict';
import { test } from 'node:test';
import { extractFrom } from '../../../support/typed-project.js';

const TAGGED = `// 장바구니 😀
/**
 * Write to {@link Support the shop}, at help@example.com.
 * Unlike @readonly tools, it sends mail.
 *
 * - one
 * - two
 * @tool
 * @title 메일 보내기
 * @confirm Send to @support
 *   as {from.address}?
 * @param from Who writes.
 * @param from.address - 주소.
 *   @pattern ^\\S+ @\\w+$
 * @pages /contact.html, /help/
 * @timeout 2.5 @untrusted @consequential
 * @conditional
 * @unlisted
 * @returns The ticket.
 * @example
 * sendHTMLMail({}); // @minimum
 */
export function sendHTMLMail(from: { address: string }, copy?: boolean) { return 1; }`;

test('every tool tag is read, the same with a BOM and CRLF as without', async () => {
  for (const source of [TAGGED, `\uFEFF${TAGGED.replaceAll('\n', '\r\n')}`]) {
    const { tools, problems } = await extractFrom({ 'my tools/메일.ts': source });
    assert.deepEqual(problems, []);
    const { file, inputSchema, outputSchema, binding: _binding, ...tool } = tools[0];
    assert.match(file, /my tools\/메일\.ts$/);
    assert.deepEqual(tool, {
      name: 'send_html_mail',
      exportName: 'sendHTMLMail',
      title: '메일 보내기',
      description:
        'Write to the shop, at help@example.com. Unlike @readonly tools, it sends mail.\n\n- one\n- two',
      confirm: 'Send to @support as {from.address}?',
      pages: ['/contact.html', '/help/'],
      timeout: 2.5,
      annotations: { untrustedContentHint: true, consequentialHint: true },
      conditional: true,
      unlisted: true,
      line: 23,
      column: 17,
    });
    assert.deepEqual(inputSchema.properties.from.properties.address, {
      type: 'string',
      description: '주소.',
      pattern: '^\\S+ @\\w+$',
    });
    assert.equal(outputSchema.properties.result.description, 'The ticket.');
  }
});
