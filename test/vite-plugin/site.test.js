import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open } from '../support/hosts.js';
import { pagefindRoutes } from '../support/pagefind.js';
import { serve } from '../support/server.js';
import { page, project } from '../support/vite-project.js';

const SITE = '<webmcp-site search="/pagefind/"></webmcp-site>';
const HOURS = `<webmcp-tool name="read_hours" description="Read the times at which the shop is open." readonly result-from="#hours"></webmcp-tool><p id="hours">Open from nine</p>`;

test('<webmcp-site> works from the plugin, and its tools are in the manifest', async (t) => {
  const site = project(t, { 'index.html': page(undefined, SITE), 'shop.html': page(undefined, HOURS) });
  const built = await site.build();
  assert.deepEqual(site.logs, []);
  assert.deepEqual(
    built.manifest().tools.map(({ name, pages }) => `${name} ${pages}`),
    ['open_page /', 'read_hours /shop.html', 'read_page /', 'search_site /'],
  );
  const routes = await pagefindRoutes((index) =>
    index.addHTMLFile({ url: '/shop.html', content: built.read('shop.html') }),
  );
  const server = await serve({ routes, dir: `${site.root}/dist` });
  t.after(server.close);
  const { agent } = await open(t, 'native', server.url);
  const [{ url }] = (await agent.call('search_site', { query: 'nine' })).result.results;
  assert.equal((await agent.call('read_page', { url })).result.text, 'Open from nine');
  assert.deepEqual((await agent.call('open_page', { url })).result, { tools: ['read_hours'] });
});

test('a wrong <webmcp-site> fails the build, with its place', async (t) => {
  const site = project(t, { 'index.html': page(undefined, '<webmcp-site paths="docs/"></webmcp-site>') });
  await assert.rejects(site.build(), /index\.html:\d+:\d+.*paths="docs\/" is not a list of paths/s);
});
