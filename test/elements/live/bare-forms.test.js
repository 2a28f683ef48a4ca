// A `<form toolname>` is Menupan's on every host, and behaves towards its page as the browser's own does.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HOSTS } from '../../support/hosts.js';
import { openMarkup, toolNames } from '../../support/markup-site.js';

const bare = (controls, listener) =>
  `<form id="f" toolname="t" tooldescription="Test." toolautosubmit>${controls}</form><script>f.onsubmit = ${listener}</script>`;
const ECHO =
  'async (event) => { event.preventDefault(); await 0; event.respondWith(Object.fromEntries(new FormData(f))) }';

for (const host of HOSTS) {
  test(`a bare form keeps numbers exact and secrets out, and may respond after an await, ${host}`, async (t) => {
    const controls =
      '<input name="n" type="number" step="0.01"><input type="password" name="pw"><input name="x" data-webmcp-ignore>';
    const { page, agent } = await openMarkup(t, bare(controls, ECHO), { host });
    await page.waitForFunction(() => customElements.get('webmcp-tool'));
    assert.deepEqual(Object.keys((await agent.tools())[0].inputSchema.properties), ['n']);
    assert.deepEqual(await agent.call('t', { n: 12345.67 }), {
      ok: true,
      result: { n: '12345.67', pw: '', x: '' },
    });
  });

  test(`the page can rename, describe and withdraw a bare form, ${host}`, async (t) => {
    const { page, agent, errors } = await openMarkup(t, bare('<input name="a">', ECHO), { host });
    await agent.tools();
    await page.evaluate(() => f.setAttribute('toolname', 'renamed'));
    await page.evaluate(() => f.setAttribute('tooldescription', 'Changed.'));
    assert.equal((await agent.call('renamed', { a: 'x' })).result.a, 'x');
    assert.deepEqual(
      (await agent.tools()).map(({ description, nativeForm }) => [description, nativeForm]),
      [['Changed.', undefined]],
    );
    await page.evaluate(() => f.removeAttribute('toolname'));
    assert.deepEqual([await toolNames(agent), errors], [[], []]);
  });
}

test('a toolactivated listener finds the fields filled in', async (t) => {
  const listener = `<script>document.modelContext.addEventListener('toolactivated', ({ toolName }) => window.heard = [toolName, f.a.value])</script>`;
  const { page, agent } = await openMarkup(t, bare('<input name="a">', ECHO) + listener);
  await agent.tools();
  await agent.call('t', { a: 'x' });
  assert.deepEqual(await page.evaluate('heard'), ['t', 'x']);
});
