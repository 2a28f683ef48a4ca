import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { mentionsToolTag } from '../../dist/vite-plugin/src/discover.js';
import { names, page, project, tool } from '../support/vite-project.js';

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

test('only a source with @tool or a near miss of it needs the compiler', () => {
  for (const source of ['/** @tool */', '/**@tool*/', ' * @Tool\r\n', ' * @tools x', ' * @tol\n'])
    assert.ok(mentionsToolTag(source), source);
  for (const source of [
    "import '@tool/kit'",
    '/** @todo @type {a} @throws */',
    'me@tool.dev',
    ' * @tooltip',
  ]) {
    assert.ok(!mentionsToolTag(source), source);
  }
});
