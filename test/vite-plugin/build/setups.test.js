import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import webmcp from 'menupan/vite';
import { createBuilder } from 'vite';
import { open } from '../../support/hosts.js';
import { serve } from '../../support/server.js';
import { eventually, names, page, project, tool, VITES } from '../../support/vite-project.js';

const LIT = `import { html, LitElement } from 'lit';
customElements.define('shop-hours', class extends LitElement {
  render() {
    return html\`<webmcp-tool name="read_hours" description="Read when the shop is open." result-from="#hours" readonly></webmcp-tool>\`;
  }
});`;

for (const vite of VITES) {
  test(`${vite}: an element that only a Lit template has is a tool in the build, as on the dev server`, async (t) => {
    const files = {
      'index.html': page('/main.ts', '<p id="hours">9 to 5</p><shop-hours></shop-hours>'),
      'main.ts': LIT,
    };
    const site = project(t, files, { vite, packages: ['lit'] });
    const built = await site.build();
    assert.deepEqual(site.logs, []);
    for (const url of [await built.serve(), (await site.dev({ inspector: false })).url]) {
      const { agent } = await open(t, 'native', url);
      await eventually(async () => assert.deepEqual(names(await agent.tools()), ['read_hours']));
    }
  });

  test(`${vite}: a build in watch mode finds a new tool file, and the schema that it takes from an old one`, async (t) => {
    const site = project(
      t,
      {
        'index.html': page('/zone.ts'),
        'hours.ts': tool('openingHours'),
        'zone.ts':
          "import * as v from 'valibot'; const Zone = v.string(); export type Zone = v.InferOutput<typeof Zone>;",
      },
      { vite, packages: ['valibot'] },
    );
    const built = await site.build({}, { build: { watch: {} } });
    await eventually(() => assert.deepEqual(names(built.manifest().tools), ['opening_hours']));
    site.write({
      'src/new/fee.ts': `import type { Zone } from '../../zone';${tool('deliveryFee').replace('()', '(zone: Zone)')}`,
    });
    await eventually(() =>
      assert.deepEqual(names(built.manifest().tools), ['delivery_fee', 'opening_hours']),
    );
    await eventually(() => assert.match(built.scripts(), /delivery_fee/));
  });
}

test('a Vite before 7 is told which version the plugin needs', async () => {
  const { config } = webmcp().find((plugin) => plugin.config);
  // Vite 5 calls the hook without a context, and Vite 6 does not say its version in it.
  for (const context of [undefined, { meta: {} }])
    await assert.rejects(config.call(context), /needs Vite 7 or 8/);
});

test('a second client environment gets its tools through virtual:webmcp', async (t) => {
  const { root } = project(t, {
    'index.html': page(),
    'hours.ts': tool('openingHours'),
    'widget.ts': "import 'virtual:webmcp';",
  });
  const rollupOptions = { input: `${root}/widget.ts`, output: { entryFileNames: 'widget.js' } };
  const environments = {
    client: {},
    widget: { consumer: 'client', build: { outDir: 'widget', rollupOptions } },
  };
  await (
    await createBuilder({
      root,
      configFile: false,
      logLevel: 'silent',
      plugins: [webmcp()],
      environments,
      builder: {},
    })
  ).buildApp();
  const server = await serve({ dir: `${root}/widget`, routes: { '/': page('/widget.js') } });
  t.after(server.close);
  const { agent } = await open(t, 'native', server.url);
  await eventually(async () => assert.deepEqual(names(await agent.tools()), ['opening_hours']));
  assert.deepEqual(names(JSON.parse(readFileSync(`${root}/dist/.well-known/webmcp`, 'utf8')).tools), [
    'opening_hours',
  ]);
});

test('a schema beside use= is an error, in the markup and from a script', async (t) => {
  const using = (children) => page('/main.ts', `<webmcp-tool use="seat_map">${children}</webmcp-tool>`);
  const site = project(t, {
    'index.html': using('<webmcp-param name="row"></webmcp-param>'),
    'main.ts': tool('seatMap', { tags: '@conditional' }),
  });
  await assert.rejects(site.build(), /it has use and a schema of its own/);
  site.write({ 'index.html': using('') });
  const { page: tab, agent, errors } = await open(t, 'native', await (await site.build()).serve());
  await eventually(async () => assert.deepEqual(names(await agent.tools()), ['seat_map']));
  await tab.$eval(
    'webmcp-tool',
    (element) => void (element.inputSchema = { type: 'object', properties: {} }),
  );
  await eventually(() => assert.match(errors.join(), /it has use and a schema of its own/));
});

test('a class whose tools nothing offers gets a warning', async (t) => {
  const site = project(t, {
    'index.html': page(),
    'cart.ts': `export class Cart {${tool('cartTotal').replace('export function', '')}}`,
  });
  await site.build();
  assert.match(site.logs.join(), /cart_total: no script offers this method/);
});
