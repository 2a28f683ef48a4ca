import assert from 'node:assert/strict';
import { test } from 'node:test';
import { failureOf, names, page, project, tool } from '../../support/vite-project.js';

const HOURS = `<webmcp-tool name="read_hours" description="Read the days and times at which the shop is open." readonly result-from="#hours"></webmcp-tool><p id="hours">9 to 5</p>`;

test('faults of types, imports and pages fail the build together, with code frames', async (t) => {
  const site = project(t, {
    'index.html': page('/src/home.ts'),
    'about.html': page(),
    'src/home.ts': "export const state = {}; document.title = 'Home';",
    'src/upload.ts':
      '\uFEFF/**\r\n * 사진을 올립니다.\r\n * @tool\r\n */\r\nexport function uploadPhoto(file: File) {}\r\n',
    'src/db.ts':
      "import { readFileSync } from 'node:fs'; export const db = (): string => String(readFileSync);",
    'src/stock.ts': `import { db } from './db';${tool('stockLevel', { body: 'return db();' })}`,
    'src/greet.ts': `import { state } from './home';${tool('greeting', { body: 'return String(state);' })}`,
  });
  const message = await failureOf(site.build());
  assert.match(message, /3 problems/);
  assert.match(message, /src\/upload\.ts:5:\d+ {2}upload_photo: .*File/);
  assert.match(message, /> 5 \| export function uploadPhoto\(file: File\) \{\}\n +\| {29,35}\^/);
  assert.match(message, /stock_level: .*src\/stock\.ts → src\/db\.ts → node:fs/);
  assert.match(
    message,
    /greeting: a call on \/about\.html .* \/index\.html there: src\/greet\.ts → src\/home\.ts/,
  );
});

test('imports that do no harm pass', async (t) => {
  const site = project(t, {
    'index.html': page('/home.ts'),
    'shared.html': page('/shared.ts'),
    'about.html': page(),
    'shared.ts': "import './home';",
    'home.ts': `import type { Stats } from 'node:fs';
import { join } from 'node:path';
import { guarded } from 'isomorphic';
${tool('greeting', { tags: '@pages / /shared.html', body: 'return String([join, guarded, null as Stats | null]);' })}`,
    'path.js': 'export const join = () => 1;',
    'node_modules/isomorphic/package.json': '{ "name": "isomorphic", "type": "module", "main": "index.js" }',
    'node_modules/isomorphic/index.js':
      "export const guarded = () => globalThis.process && import('node:os');",
  });
  const built = await site.build({}, { resolve: { alias: { 'node:path': `${site.root}/path.js` } } });
  assert.deepEqual(names(built.manifest().tools), ['greeting']);
});

test("an entry that imports virtual:webmcp may not run another entry's script", async (t) => {
  const site = project(t, {
    'shop.ts': `import 'virtual:webmcp';${tool('openingHours')}`,
    'admin.ts': "import 'virtual:webmcp';",
  });
  const input = [`${site.root}/shop.ts`, `${site.root}/admin.ts`];
  const message = await failureOf(site.build({}, { build: { rollupOptions: { input } } }));
  assert.match(message, /a call on a page of admin\.ts would run the entry script of a page of shop\.ts/);
});

test('a finding is a warning with its place, fails a strict build, and can be turned off', async (t) => {
  const site = project(t, { 'index.html': page(), 'a.ts': tool('search') });
  await site.build();
  assert.match(site.logs.join(), /a\.ts:\d+:\d+ {2}search: .*\[vague-name\]/);
  assert.match(await failureOf(site.build({ strict: true })), /\[vague-name\][^]*"strict"/);
  await site.build({ strict: true, checks: { 'vague-name': false } });
});

test('tools that no page would get are warned of', async (t) => {
  const site = project(t, {
    'index.html': page(),
    'a.ts': tool('openingHours', { tags: '@pages /chekout.html' }),
  });
  assert.deepEqual((await site.build()).manifest().tools, []);
  assert.match(site.logs.join(), /@pages \/chekout\.html matches no page/);
  await site.build({}, { build: { rollupOptions: { input: `${site.root}/a.ts` } } });
  assert.match(site.logs.join(), /import 'virtual:webmcp'/);
});

test('a project with no tool gets a warning that names both ways, and no script', async (t) => {
  const site = project(t, { 'index.html': page(), 'a.ts': 'export const helper = () => 1;' });
  const built = await site.build();
  assert.match(site.logs.join(), /No tool was found\. Put @tool .* usecases/);
  assert.doesNotMatch(built.read('index.html'), /<script/);
});

test('a file that only looks tagged ships nothing, and a manifest in the public folder is not replaced silently', async (t) => {
  const site = project(t, {
    'index.html': page(),
    'a.ts': "export const text = 'Write @tool here';",
    'public/.well-known/webmcp': '{}',
  });
  assert.deepEqual((await site.build()).list('assets/*'), []);
  assert.match(site.logs.join(), /replaces \.well-known\/webmcp from the public folder/);
});

test('a class whose tools nothing offers gets a warning', async (t) => {
  const site = project(t, {
    'index.html': page(),
    'cart.ts': `export class Cart {${tool('cartTotal').replace('export function', '')}}`,
  });
  await site.build();
  assert.match(site.logs.join(), /cart_total: no script offers this method/);
});

test('a @tool that a page imports from outside the root is warned of', async (t) => {
  const site = project(t, {
    'web/index.html': page('/main.ts'),
    'web/main.ts': "import { openingHours } from '../lib/hours'; openingHours();",
    'lib/hours.ts': tool('openingHours'),
  });
  await site.build({}, { root: `${site.root}/web` });
  assert.match(site.logs.join(), /\.\.\/lib\/hours\.ts .*"include"/);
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

test('a wrong <webmcp-site> fails the build, with its place', async (t) => {
  const site = project(t, { 'index.html': page(undefined, '<webmcp-site paths="docs/"></webmcp-site>') });
  await assert.rejects(site.build(), /index\.html:\d+:\d+.*paths="docs\/" is not a list of paths/s);
});
