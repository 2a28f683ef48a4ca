import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { open } from '../support/hosts.js';
import { ROOT } from '../support/server.js';
import { eventually, names, page, project, tool, VITES } from '../support/vite-project.js';

const untagged = (name) => tool(name).replace('@tool', '');
const listed = async (building) => names((await building).manifest().tools);

test('excluded files and untagged exports never become tools', async (t) => {
  const site = project(t, {
    'index.html': page(),
    'src/kept.ts': tool('openingHours') + untagged('helper'),
    'src/plain.mjs': tool('deliveryFee'),
    'src/drafts/idea.ts': tool('draft'),
    ...Object.fromEntries(
      [
        'server/a.ts',
        'src/server/b.ts',
        'src/c.server.ts',
        'src/d.test.ts',
        'src/e.spec.js',
        'public/f.js',
        'src/__mocks__/kept.ts',
        'src/__tests__/helper.ts',
        'dist/g.js',
        'node_modules/h/index.js',
        '.cache/i.js',
      ].map((path, index) => [path, tool(`never${index}`)]),
    ),
  });
  assert.deepEqual(await listed(site.build({ exclude: 'src/drafts/**' })), ['delivery_fee', 'opening_hours']);
  for (const include of ['src\\**\\*.ts', './src/**/*.ts', `${site.root}/src/**/*.ts`, '/src/**/*.ts'])
    assert.deepEqual(
      await listed(site.build({ include, exclude: ['src\\drafts'] })),
      ['opening_hours'],
      include,
    );
});

test("a folder named dist or coverage is searched, unless it is a package's output", async (t) => {
  const site = project(t, {
    'index.html': page(),
    'src/coverage/plans.ts': tool('insurancePlans'),
    'widgets/package.json': '{}',
    'widgets/dist/index.js': tool('never'),
  });
  assert.deepEqual(await listed(site.build()), ['insurance_plans']);
});

test('under usecases every exported function is a tool, once, unless it is internal or excluded', async (t) => {
  const site = project(t, {
    'index.html': page(),
    'src/usecase/shop.ts': untagged('openingHours') + tool('reset').replace('@tool', '@internal'),
    'src/usecase/index.ts': "export { openingHours as hours } from './shop'; export * from './shop';",
    'src/usecase/shop.test.ts': untagged('fixture'),
    'src/usecase/notes.md': '# Notes',
    'src/other.ts': untagged('helper') + tool('deliveryFee'),
  });
  symlinkSync(`${site.root}/src/usecase`, `${site.root}/src/linked`, 'junction');
  assert.deepEqual(await listed(site.build({ usecases: 'src/usecase/**' })), [
    'delivery_fee',
    'opening_hours',
  ]);
  await site.build({ usecases: 'src/usecases/**' });
  assert.match(site.logs.join(), /"usecases" .*src\/usecases\/\*\*.* matches no/);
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
    const { agent } = await open(t, 'native', url);
    await eventually(async () =>
      assert.deepEqual(await agent.call('chest_of', { size: 'M' }), { ok: true, result: 'Mcm' }),
    );
  }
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

for (const vite of VITES) {
  test(`${vite}: a library build in one file registers its tools`, async (t) => {
    const site = project(
      t,
      { 'main.ts': "import 'virtual:webmcp';", 'hours.ts': tool('openingHours') },
      { vite },
    );
    const lib = { entry: 'main.ts', formats: ['iife'], name: 'shop', fileName: () => 'shop.js' };
    const built = await site.build({}, { build: { lib, rollupOptions: {} } });
    const routes = { '/': page(undefined, '<script src="/shop.js"></script>') };
    const { agent } = await open(t, 'native', await built.serve({ routes }));
    await eventually(async () =>
      assert.deepEqual(await agent.call('opening_hours', {}), { ok: true, result: 'openingHours' }),
    );
  });

  test(`${vite}: a watched build follows a type that only the compiler reads`, async (t) => {
    const site = project(
      t,
      {
        'index.html': page(),
        'size.ts': "export type Size = 'S' | 'M';",
        'chest.ts':
          "import type { Size } from './size';\n/** Give a chest measure.\n * @tool */\nexport const chestOf = (size: Size) => size;",
      },
      { vite },
    );
    const built = await site.build({}, { build: { watch: {} } });
    const sizes = () => built.manifest().tools[0].inputSchema.properties.size.enum;
    await eventually(() => assert.deepEqual(sizes(), ['S', 'M']));
    await eventually(() => {
      if (!readFileSync(`${site.root}/size.ts`, 'utf8').includes('XXL'))
        site.write({ 'size.ts': "export type Size = 'S' | 'XXL';" });
      assert.deepEqual(sizes(), ['S', 'XXL']);
      assert.match(built.scripts(), /XXL/);
    });
  });
}

test('virtual:webmcp has types wherever the package is imported, and through menupan/client', (t) => {
  for (const [types, source] of [
    [[], "import 'menupan';"],
    [['menupan/client'], ''],
  ]) {
    const compilerOptions = {
      module: 'esnext',
      moduleResolution: 'bundler',
      noUncheckedSideEffectImports: true,
      noEmit: true,
      types,
    };
    const site = project(t, {
      'tsconfig.json': JSON.stringify({ compilerOptions, files: ['main.ts'] }),
      'main.ts': `import 'virtual:webmcp'; ${source}`,
    });
    const tsc = `${ROOT}node_modules/typescript/bin/tsc`;
    assert.equal(execFileSync(process.execPath, [tsc, '-p', site.root], { encoding: 'utf8' }), '');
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
  const { agent } = await open(t, 'native', dev.url);
  assert.deepEqual(await agent.call('chest_of', { size: '작게' }), { ok: true, result: '작게' });
  site.write({ 'tsconfig.app.json': app('src/new') });
  await eventually(async () => assert.deepEqual(await sizes(), ['크게', '작게']));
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
