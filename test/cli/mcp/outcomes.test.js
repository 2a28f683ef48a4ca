import assert from 'node:assert/strict';
import { text } from 'node:stream/consumers';
import { after, test } from 'node:test';
import { pageWith, serve } from '../../support/server.js';
import { startMcp } from '../../support/mcp-client.js';

const stored = [];
const html = (response, status, page) =>
  response.writeHead(status, { 'content-type': 'text/html' }).end(page);
const ANSWERS = {
  saved: (response) => response.writeHead(303, { location: '/saved' }).end(),
  broken: (response) => html(response, 500, '<h1>Server error</h1>'),
  empty: (response) => response.writeHead(204).end(),
  silent: (response) => html(response, 200, '<p>This page does not load Menupan.'),
};
const site = await serve({
  routes: {
    '/': pageWith(`
      <webmcp-tool name="save" description="Save a note." result-from="#done">
        <form method="post" action="/save"><label>Note <input name="note"></label><button>Save</button></form>
      </webmcp-tool>`),
    '/save': async (request, response) => {
      stored.push(new URLSearchParams(await text(request)).get('note'));
      ANSWERS[stored.at(-1)](response);
    },
    '/saved': pageWith(
      '<p id="done">Saved.</p><webmcp-tool name="read_note" description="Read." readonly result-from="p"></webmcp-tool>',
    ),
    '/.well-known/webmcp.json': JSON.stringify({ tools: [{ name: 'save', pages: ['/'] }] }),
  },
});
const mcp = await startMcp([site.url], { canAsk: true });
after(() => Promise.all([mcp.close(), site.close()]));

async function save(note) {
  stored.length = 0;
  const reply = await mcp.callAnswering('accept', 'save', { note });
  assert.deepEqual(stored, [note]);
  return reply;
}

test('a call follows pending to the next page, and says what that page offers', async () => {
  await mcp.tools();
  const { result, pending, news } = await save('saved');
  assert.deepEqual([result.text, pending], ['Saved.', undefined]);
  assert.match(news, /^Now on \/saved\nNew tools: read_note\./);
  assert.deepEqual(await mcp.names(), ['read_note', 'save']);
});

test('an error page is an error', async () => {
  const { isError, error } = await save('broken');
  assert.deepEqual([isError, error.code], [true, 'http_error']);
});

test('an answer with no page leaves the form ready for the next call', async () => {
  assert.deepEqual([(await save('empty')).ok, (await save('empty')).ok], [true, true]);
});

test('a page that tells nothing is not passed off as a success', async () => {
  const { pending } = await save('silent');
  assert.match(pending, /nothing shows whether it worked/);
});
