import assert from 'node:assert/strict';
import { subscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { test } from 'node:test';
import { createProject, extractFrom } from '../../../support/typed-project.js';

const toolTaking = (type, imports = '') =>
  `${imports}\n/** Run. @tool */\nexport function run(x: ${type}, note?: string) {}`;
const importing = (from) => toolTaking('Id', `import type { Id } from '${from}';`);
const ID = { 'src/lib/id.ts': 'export type Id = string | null;' };
const schemaOf = ({ tools, problems }) =>
  problems.length ? problems[0].message : tools[0].inputSchema.properties.x;

const PROJECTS = {
  'no tsconfig': { 'src/a.ts': importing('./lib/id.js') },
  'a path from the root': { 'src/a.ts': importing('/src/lib/id.ts') },
  'a Vite alias': { 'src/a.ts': importing('~/id') },
  'a tsconfig for TypeScript 5 that is not strict': {
    'tsconfig.json': `{ // old
      "compilerOptions": { "target": "es5", "module": "commonjs", "moduleResolution": "node", "strict": false, "lib": ["es5"],
        "importsNotUsedAsValues": "remove", "baseUrl": "src", "paths": { "@lib/*": ["lib/*"] }, "types": ["absent"], },
    }`,
    'src/a.ts': toolTaking(
      'Id & Same',
      "import type { Id } from '@lib/id';\nimport type { Id as Same } from 'lib/id';",
    ),
  },
  'references and extends': {
    'tsconfig.json': {
      files: [],
      references: [{ path: './tsconfig.node.json' }, { path: './tsconfig.app.json' }],
    },
    'tsconfig.node.json': { include: ['vite.config.ts'] },
    'tsconfig.app.json': { extends: './config/base.json', include: ['src'] },
    'config/base.json': { compilerOptions: { paths: { '#/*': ['../src/lib/*'] } } },
    'src/deep/a.js': "/** Run. @tool\n * @param {import('#/id').Id} x */\nexport function run(x) {}",
  },
  'a jsconfig': {
    'jsconfig.json': { compilerOptions: { paths: { id: ['./src/lib/id.ts'] } } },
    'src/a.ts': importing('id'),
  },
  'a global declaration file': { 'src/env.d.ts': 'type Id = string | null;', 'src/a.ts': toolTaking('Id') },
  'a global from @types': {
    'node_modules/@types/lib/index.d.ts': 'type Id = string | null;',
    'tsconfig.json': {},
    'src/a.ts': toolTaking('Id'),
  },
  'an interface that a file without importers adds to': {
    'tsconfig.json': {},
    'src/lib/ids.ts': 'export interface Ids { a: string }',
    'src/lib/more.ts': "export {};\ndeclare module './ids' { interface Ids { b: null } }",
    'src/a.ts': toolTaking('Ids[keyof Ids]', "import type { Ids } from './lib/ids';"),
  },
};

for (const [name, files] of Object.entries(PROJECTS)) {
  test(`types are found in a project with ${name}`, async () => {
    const found = await extractFrom({ ...ID, ...files }, (path) => ({ aliases: { '~': path('src/lib') } }));
    assert.deepEqual(schemaOf(found), { type: ['string', 'null'] });
  });
}

test('a tsconfig that cannot be read is an error at its place', async () => {
  const { problems } = await extractFrom({
    'tsconfig.json': '{\n  "compilerOptions": { "strict" true } }',
    'a.ts': toolTaking('1'),
  });
  assert.match(problems[0].file, /tsconfig\.json$/);
  assert.equal(problems[0].line, 2);
});

function open(t, files) {
  const project = createProject(files);
  t.after(() => project.close());
  return project;
}

test('an edit reaches each tool that depends on it, however far, and no other is derived again', async (t) => {
  const { extract, write, path } = open(t, {
    'a.ts': importing('./barrel'),
    'b.ts': '/** Other. @tool */\nexport function other() {}',
    'barrel.ts': "export * from './id';",
    'id.ts': 'export type Id = string;',
  });
  const files = ['a.ts', 'b.ts'];
  const before = await extract(files);
  assert.ok(before.watchFiles.includes(path('id.ts')));
  const after = await extract(files, [write('id.ts', '/** @minimum 1 */\nexport type Id = number;')]);
  assert.deepEqual(schemaOf(after), { type: 'number', minimum: 1 });
  assert.equal(after.tools[1], before.tools[1]);

  write('next.ts', 'export type Id = boolean;');
  assert.deepEqual(schemaOf(await extract(files, [write('barrel.ts', "export * from './next';")])), {
    type: 'boolean',
  });
  assert.deepEqual(schemaOf(await extract(files, [write('next.ts', 'export type Id = null;')])), {
    type: 'null',
  });
});

test('errors come and go as files are added, broken, fixed and deleted', async (t) => {
  const { extract, write, remove } = open(t, { 'a.ts': importing('./id') });
  assert.match(schemaOf(await extract(['a.ts'])), /cannot be resolved/);
  assert.deepEqual(schemaOf(await extract(['a.ts'], [write('id.ts', 'export type Id = string;')])), {
    type: 'string',
  });
  assert.match(schemaOf(await extract(['a.ts'], [write('id.ts', 'export type Id = string;\n}')])), /syntax/);
  assert.deepEqual(schemaOf(await extract(['a.ts'], [write('id.ts', 'export type Id = null;')])), {
    type: 'null',
  });

  const added = await extract(
    ['a.ts', 'b.ts'],
    [write('b.ts', '/** New. @tool */\nexport function added() {}')],
  );
  assert.deepEqual(
    added.tools.map(({ name }) => name),
    ['run', 'added'],
  );
  assert.equal((await extract(['a.ts'], [remove('b.ts')])).tools.length, 1);
  assert.match(schemaOf(await extract(['a.ts'], [remove('id.ts')])), /cannot be resolved/);
  assert.deepEqual((await extract([], [remove('a.ts')])).problems, []);
});

test('edits to globals and to the tsconfig are followed, and so is a package installed later', async (t) => {
  const config = (target) => ({ compilerOptions: { paths: { id: [target] } } });
  const { extract, write } = open(t, {
    'tsconfig.json': { extends: './base.json' },
    'base.json': config('./one.ts'),
    'one.ts': 'export type Id = Wide;',
    'two.ts': 'export type Id = null;',
    'env.d.ts': 'type Wide = string;',
    'a.ts': importing('id'),
  });
  const after = async (...changed) => schemaOf(await extract(['a.ts'], changed));
  assert.deepEqual(await after(), { type: 'string' });
  assert.deepEqual(await after(write('env.d.ts', 'type Wide = number;')), { type: 'number' });
  assert.deepEqual(await after(write('base.json', config('./two.ts'))), { type: 'null' });
  assert.match(await after(write('a.ts', importing('later'))), /cannot be resolved/);
  write('node_modules/later/index.d.ts', 'export type Id = boolean;');
  assert.deepEqual(await after(write('package.json', {})), { type: 'boolean' });
});

test('a JSDoc typedef with value tags follows edits', async (t) => {
  const typedef = (least) =>
    `/** @typedef {Object} Id\n * @property {number} a @minimum ${least}\n * @property {1} b */\nexport {};`;
  const { extract, write, remove } = open(t, { 'id.js': typedef(1), 'a.ts': importing('./id.js') });
  const after = async (...changed) => schemaOf(await extract(['a.ts'], changed));
  await after();
  assert.equal((await after(write('id.js', typedef(2)))).properties.a.minimum, 2);
  assert.deepEqual((await after(write('a.ts', `${importing('./id.js')}\n`))).required, ['a', 'b']);
  assert.deepEqual(await after(write('id.js', '/** @typedef {null} Id */\nexport {};')), { type: 'null' });
  assert.match(await after(remove('id.js')), /cannot be resolved/);
});

const children = [];
subscribe('child_process', ({ process: child }) => children.push(child));

test('the compiler starts only for a file, is replaced if it dies, and has ended once closed', async () => {
  const project = createProject({ 'a.ts': toolTaking('string') });
  children.length = 0;
  await project.extract([]);
  assert.equal(children.length, 0);

  await project.extract(['a.ts']);
  children[0].kill('SIGKILL');
  await once(children[0], 'exit');
  assert.deepEqual(schemaOf(await project.extract(['a.ts'], [project.write('a.ts', toolTaking('null'))])), {
    type: 'null',
  });

  await project.close();
  assert.equal(children[1].exitCode, 0);
});
