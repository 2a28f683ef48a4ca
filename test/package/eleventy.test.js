import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { open } from '../support/hosts.js';
import { ROOT, serve } from '../support/server.js';
import { eventually, names, project } from '../support/vite-project.js';
import { blocksIn } from './markdown.js';

const block = (wanted) => blocksIn('docs/eleventy.md').find(({ language }) => language === wanted).code;

test('the recipe for Eleventy gives a Markdown page its tool and the site its manifest, under a path prefix', async (t) => {
  const site = project(t, {
    'package.json': '{ "type": "module" }',
    'eleventy.config.js': block('js'),
    '_includes/layout.njk': block('html'),
    'hours.md': block('md'),
  });
  const eleventy = [
    `${ROOT}node_modules/@11ty/eleventy/cmd.cjs`,
    '--pathprefix=/shop/',
    '--output=_site/shop',
  ];
  const build = () => promisify(execFile)(process.execPath, eleventy, { cwd: site.root });
  await build();
  const server = await serve({ dir: `${site.root}/_site` });
  t.after(server.close);

  const { page, agent, errors } = await open(t, 'native', `${server.url}/shop/hours/`);
  await eventually(async () => assert.deepEqual(names(await agent.tools()), ['read_hours']));
  assert.match((await agent.call('read_hours', {})).result.text, /9 to 5/);
  assert.deepEqual(errors, []);
  const manifest = await (await fetch(await page.$eval('link[rel=webmcp]', (link) => link.href))).json();
  assert.deepEqual(
    manifest.tools.map(({ name, pages }) => [name, pages]),
    [['read_hours', ['/shop/hours/']]],
  );

  site.write({ 'hours.md': block('md').replace('#hours', '##') });
  await assert.rejects(build(), /invalid-markup/);
});
