// `<webmcp-site>` on its own page. The tests that load other pages are in the site folder.
import { assert } from '@open-wc/testing/pure';
import { call, consoleErrors, until, whenToolsAre } from '../support/in-page-agent.js';
import { show } from '../support/in-page-markup.js';

const SITE = '<webmcp-site></webmcp-site>';

it('many matches come a few at a time, each once', async () => {
  const lines = Array.from({ length: 120 }, (_, n) => `Item ${n} is a mug of the usual kind.`);
  await show(`${SITE}<p>${lines.join('<p>')}`);
  const pages = [];
  for (let offset = 0; offset !== undefined; offset = pages.at(-1).nextOffset)
    pages.push((await call('read_page', { find: 'mug', offset })).result);
  assert.ok(pages.every(({ text }) => text.length <= 1501));
  assert.deepEqual(
    pages.flatMap(({ text }) => text.split('\n')),
    lines,
  );
});

it('a text area of 22 KB is read whole, as written', async () => {
  const draft = 'A line,\n  and an indented one.\n'.repeat(720).trim();
  await show(`${SITE}<textarea>${draft}</textarea>`);
  let whole = '';
  for (let offset = 0; offset !== undefined;) {
    const { result } = await call('read_page', { offset });
    [whole, offset] = [whole + result.text, result.nextOffset];
  }
  assert.strictEqual(whole, draft);
});

it('the tools follow the element, and wrong markup is reported', async () => {
  const errors = consoleErrors();
  const box = await show(SITE);
  const site = box.firstChild;
  site.search = '/pagefind/';
  await whenToolsAre('open_page', 'read_page', 'search_site');
  site.removeAttribute('search');
  await whenToolsAre('open_page', 'read_page');
  box.toggleAttribute('data-webmcp-ignore');
  await whenToolsAre();
  box.toggleAttribute('data-webmcp-ignore');
  site.setAttribute('path', '/');
  await whenToolsAre('open_page', 'read_page');
  await until(() => errors.some((error) => /<webmcp-site>: path is not one of its attributes/.test(error)));
  site.paths = 'docs';
  await whenToolsAre();
  await until(() => errors.some((error) => /paths="docs" is not a list of paths/.test(error)));
  site.paths = '/';
  await whenToolsAre('open_page', 'read_page');
  site.remove();
  await whenToolsAre();
});
