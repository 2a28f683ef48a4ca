import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { test } from 'node:test';
import { open } from '../support/hosts.js';
import { DROP_IN, pageWith, ROOT } from '../support/server.js';
import { eventually, names, page, project, tool, VITES } from '../support/vite-project.js';

const HOURS = `<webmcp-tool name="read_hours" description="Read the days and times at which the shop is open." readonly result-from="#hours"></webmcp-tool><p id="hours">9 to 5</p>`;
const FORM = `<form toolname="find_recipes" tooldescription="Find recipes that use an ingredient, best rated first." toolautosubmit action="/plain.html"><label>Main ingredient <input name="q[main]"></label></form>`;

const offered = (agent, expected) =>
  eventually(async () => assert.deepEqual(names(await agent.tools()), expected));

for (const vite of VITES) {
  test(`${vite}: pages get the elements only if they use them, and the manifest lists what they declare`, async (t) => {
    const site = project(
      t,
      {
        'index.html': page(undefined, `<!-- ${DROP_IN} -->${HOURS}`),
        'bare.html': page(undefined, FORM),
        'plain.html': page(
          undefined,
          '<!-- <webmcp-tool> --><p>toolname</p><script type="application/ld+json">{"name":"Bibimbap"}</script>',
        ),
        'own.html': page('/webmcp.js', HOURS),
        'webmcp.js': "document.title = 'A script of our own';",
        'drop-in.html': page(undefined, DROP_IN + HOURS),
        'public/copied.html': pageWith(HOURS),
      },
      { vite },
    );
    cpSync(`${ROOT}dist/browser`, `${site.root}/public/menupan`, { recursive: true });
    const built = await site.build();
    assert.deepEqual(site.logs, []);
    assert.deepEqual(
      built.manifest().tools.map(({ name, pages }) => [name, pages]),
      [
        ['find_recipes', ['/bare.html']],
        ['read_hours', ['/', '/copied.html', '/drop-in.html', '/own.html']],
      ],
    );
    assert.deepEqual(Object.keys(built.manifest().tools[0].inputSchema.properties), ['q_main']);
    assert.doesNotMatch(built.read('drop-in.html'), /assets\/(?!modulepreload)/);

    const url = await built.serve();
    for (const [path, name] of [
      ['', 'read_hours'],
      ['own.html', 'read_hours'],
      ['drop-in.html', 'read_hours'],
      ['bare.html', 'find_recipes'],
    ])
      await offered((await open(t, 'minimal', `${url}/${path}`)).agent, [name]);
    const plain = await open(t, 'minimal', `${url}/plain.html`);
    await plain.agent.tools();
    assert.equal(await plain.page.evaluate(() => Boolean(customElements.get('webmcp-tool'))), false);
    // A page with no tool of its own loads the elements when it answers another page's form.
    const { agent } = await open(t, 'native', `${url}/bare.html`);
    assert.deepEqual(await agent.call('find_recipes', { q_main: 'rice' }), {
      ok: true,
      result: [{ name: 'Bibimbap' }],
    });
    const { page: tab } = await open(t, 'none', url);
    await tab.waitForLoadState('networkidle');
    assert.equal(
      await tab.evaluate(
        "performance.getEntriesByType('resource').filter(({ name }) => name.endsWith('.js')).length",
      ),
      1,
    );
  });
}

test('use= offers a @conditional function while its element is in the document', async (t) => {
  const site = project(t, {
    'index.html': page(undefined, '<webmcp-tool use="seat_map"></webmcp-tool>'),
    'seats.ts': tool('seatMap', { tags: '@conditional' }),
  });
  const built = await site.build();
  assert.deepEqual(
    built.manifest().tools.map(({ name, conditional }) => [name, conditional]),
    [['seat_map', true]],
  );
  for (const url of [await built.serve(), (await site.dev()).url]) {
    const { page, agent } = await open(t, 'native', url);
    await offered(agent, ['seat_map']);
    assert.deepEqual(await agent.call('seat_map', {}), { ok: true, result: 'seatMap' });
    await page.$eval('webmcp-tool', (element) => element.remove());
    await offered(agent, []);
  }
});

test('virtual:webmcp loads the elements for a page that a backend rendered', async (t) => {
  const site = project(t, { 'main.ts': "import 'virtual:webmcp';" });
  const rollupOptions = { input: `${site.root}/main.ts`, output: { entryFileNames: 'main.js' } };
  const built = await site.build({ strict: true }, { build: { rollupOptions } });
  const { agent } = await open(t, 'native', await built.serve({ routes: { '/': page('/main.js', HOURS) } }));
  await offered(agent, ['read_hours']);
});

test('wrong markup, an unknown use= and a shared name fail the build with their lines', async (t) => {
  const body = `
<webmcp-tool use="seatMap"></webmcp-tool>
<webmcp-tool use="read_hours"></webmcp-tool>
${HOURS}
<webmcp-tool name="nameless" result-from="#hours"></webmcp-tool>`;
  const site = project(t, { 'index.html': page(undefined, body), 'a.ts': tool('readHours') });
  await assert.rejects(site.build(), ({ message }) => {
    assert.match(message, /index\.html:2:1 .*no typed tool has that name/);
    assert.match(message, /index\.html:3:1 .*always offered/);
    assert.match(message, /index\.html:5:1 .*no description/);
    return true;
  });
  site.write({ 'index.html': page(undefined, `\n${HOURS}`) });
  await assert.rejects(site.build(), /index\.html:2:1 .*a\.ts:\d+:\d+ is a tool of the same name/);
});

test("a build holds the inspector's code only if a page asks for it", async (t) => {
  const site = project(t, {
    'index.html': page(undefined, `${HOURS}<webmcp-panel></webmcp-panel>`),
    'z.html': page(),
  });
  const hasChecks = async () => (await site.build()).scripts().includes('vague-name');
  assert.equal(await hasChecks(), false);
  site.write({ 'z.html': page(undefined, '<webmcp-panel inspect></webmcp-panel>') });
  assert.equal(await hasChecks(), true);
});

test('the manifest lists a use= element as the page offers it', async (t) => {
  const body = '<webmcp-tool use="seat_map" name="cabin_plan" label="Cabin" consequential></webmcp-tool>';
  const built = await project(t, {
    'index.html': page(undefined, body),
    'a.ts': tool('seatMap', { tags: '@conditional' }),
  }).build();
  const { agent } = await open(t, 'minimal', await built.serve());
  await offered(agent, ['cabin_plan']);
  const facts = ([{ name, title, description, inputSchema, annotations }]) => ({
    name,
    title,
    description,
    inputSchema,
    asks: annotations.consequentialHint,
  });
  assert.deepEqual(facts(built.manifest().tools), facts(await agent.tools()));
});
