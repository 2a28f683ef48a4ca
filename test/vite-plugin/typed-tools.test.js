import assert from 'node:assert/strict';
import { test } from 'node:test';
import { visit } from '../support/reused-tab.js';
import { eventually, failureOf, page, project, tool } from '../support/vite-project.js';

test('a tsconfig option that names no file fails the build', async (t) => {
  const site = project(t, { 'index.html': page(), 'a.ts': tool('openingHours') });
  assert.match(
    await failureOf(site.build({ tsconfig: 'nope.json' })),
    /"tsconfig" names .*nope\.json, which does not/,
  );
});

test('types are found through an alias that captures the rest of the path', async (t) => {
  const site = project(t, {
    'index.html': page(),
    'src/lib/types.ts': "export type Day = 'monday';",
    'src/hours.ts': `import type { Day } from '@lib/types';${tool('openingHours').replace('()', '(day: Day)')}`,
  });
  const alias = [{ find: /^@lib\/(.*)$/, replacement: `${site.root}/src/lib/$1` }];
  const [{ inputSchema }] = (await site.build({}, { resolve: { alias } })).manifest().tools;
  assert.deepEqual(inputSchema.properties.day.enum, ['monday']);
});

test("tools outside Vite's root, with aliased types, work in a build and in dev", async (t) => {
  const site = project(t, {
    'web/index.html': page(),
    'lib/types/size.ts': "export type Size = 'S' | 'M'; export const unit = 'cm';",
    'lib/size.ts': `import { type Size, unit } from '@/size';
import type { Size as Same } from '~types/size';
/**
 * Give the chest measure of a shirt size.
 * @tool
 */
export const chestOf = (size: Size, other?: Same) => size + unit;`,
  });
  const alias = [
    { find: '@', replacement: `${site.root}/lib/types` },
    { find: /^~types\//, replacement: `${site.root}/lib/types/` },
  ];
  const config = { root: `${site.root}/web`, resolve: { alias } };
  const options = { include: '../lib/**', inspector: false };
  const built = await site.build(options, { ...config, build: { outDir: '../dist', emptyOutDir: true } });
  assert.deepEqual(built.manifest().tools[0].inputSchema.properties.size.enum, ['S', 'M']);
  for (const url of [await built.serve(), (await site.dev(options, config)).url]) {
    const { agent } = await visit(t, 'native', url);
    await eventually(async () =>
      assert.deepEqual(await agent.call('chest_of', { size: 'M' }), { ok: true, result: 'Mcm' }),
    );
  }
});

test('in dev, a referenced tsconfig written for TypeScript 5 is read, and read again when it changes', async (t) => {
  const app = (folder) =>
    `\uFEFF// Loose and old.\r\n${JSON.stringify({
      compilerOptions: {
        target: 'es5',
        moduleResolution: 'node',
        strict: false,
        baseUrl: '.',
        paths: { '#/*': [`${folder}/*`] },
      },
      include: ['src'],
    })}`;
  const site = project(t, {
    'index.html': page(),
    'tsconfig.json': '{ "files": [], "references": [{ "path": "./tsconfig.app.json" }] }',
    'tsconfig.app.json': app('src/old'),
    'src/old/size.ts': "export type Size = '작게' | null;",
    'src/new/size.ts': "export type Size = '크게' | '작게';",
    'src/옷 치수.ts':
      "import type { Size } from '#/size';\r\n/** 가슴둘레를 알려 줍니다.\r\n * @tool */\r\nexport const chestOf = (size: Size) => size;",
  });
  const dev = await site.dev({ inspector: false });
  const sizes = async () => (await dev.manifest()).tools[0].inputSchema.properties.size.enum;
  assert.deepEqual(await sizes(), ['작게', null]);
  const { agent } = await visit(t, 'native', dev.url);
  assert.deepEqual(await agent.call('chest_of', { size: '작게' }), { ok: true, result: '작게' });
  site.write({ 'tsconfig.app.json': app('src/new') });
  await eventually(async () => assert.deepEqual(await sizes(), ['크게', '작게']));
});
