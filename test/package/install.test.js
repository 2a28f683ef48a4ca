import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { open } from '../support/hosts.js';
import { ROOT, serve } from '../support/server.js';
import { folderWith, gitUrl, pack, run } from './project.js';
import { examplesIn } from './readme.js';

const { tarball, files } = await pack();
const readme = examplesIn('README.md');

const TYPE_CHECKS = `
import { register, ToolError, type ToolContext, type ToolResult } from 'menupan';
import 'menupan/elements';
import 'virtual:webmcp';
import webmcp from 'menupan/vite';
import type { connect } from 'menupan/testing';

void register({
  name: 'double',
  description: 'Double a number.',
  inputSchema: { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] },
  execute(input, context: ToolContext) {
    // @ts-expect-error the schema makes it a number
    input.n.toUpperCase();
    if (context.signal.aborted) throw new ToolError('Stopped.', { code: 'stopped' });
  },
});
// @ts-expect-error it is called execute
void register({ name: 'a', description: 'b', handler() {} });
// @ts-expect-error no such option
webmcp({ manfiest: false });
// @ts-expect-error a success has no error
export const wrong: ToolResult = { ok: true, error: 1 };
export const off: boolean | undefined = document.createElement('webmcp-tool').disabled;
export type Agent = Awaited<ReturnType<typeof connect>>;
`;

async function viteProject(source, examples) {
  const dir = folderWith({
    'package.json': '{ "type": "module", "private": true }',
    'index.html': '<!doctype html><title>Shop</title>',
    'vite.config.ts': examples['vite.config.ts'],
    'src/cart.ts': examples['src/cart.ts'],
    'types/checks.ts': TYPE_CHECKS,
    'types/tsconfig.json': JSON.stringify({
      compilerOptions: {
        strict: true,
        module: 'preserve',
        target: 'es2022',
        noEmit: true,
        skipLibCheck: true,
        types: ['menupan/client'],
      },
    }),
  });
  await run(dir, 'npm', 'install', '--prefer-offline', '--allow-git=root', 'vite@8', source);
  await run(dir, 'npx', 'vite', 'build');
  return dir;
}

async function visit(t, options) {
  const site = await serve(options);
  t.after(() => site.close());
  return { site, ...(await open(t, 'native', site.url)) };
}

async function assertTypedToolRuns(t, dir) {
  const { agent, errors } = await visit(t, { dir: join(dir, 'dist') });
  const [reply] = await Promise.all([agent.call('add_to_cart', { productId: 'mug' }), agent.accept()]);
  assert.deepEqual(reply, { ok: true, result: { productId: 'mug', qty: 1 } });
  assert.deepEqual(errors, []);
}

const assertTypesAreSeen = async (dir) =>
  assert.equal(await run(dir, 'npx', 'tsc', '--project', 'types'), '');

for (const page of ['README.md', 'docs/ko/quick-start.md']) {
  test(`the examples of ${page} work after installing the tarball`, async (t) => {
    const examples = examplesIn(page);
    const dir = await viteProject(tarball, examples);
    await assertTypedToolRuns(t, dir);
    await assertTypesAreSeen(dir);

    const plain = folderWith({
      'index.html': examples['index.html'],
      'flights.html': '<p id="results">07:40, $72</p>',
    });
    cpSync(join(dir, 'node_modules/menupan/dist/browser'), join(plain, 'menupan'), { recursive: true });
    const site = await serve({ dir: plain });
    t.after(() => site.close());
    const printed = await run(
      dir,
      'npx',
      'menupan',
      'call',
      site.url,
      'search_flights',
      '{"to":"Jeju","date":"2027-05-01"}',
    );
    assert.deepEqual(JSON.parse(printed).result, {
      text: '07:40, $72',
      url: '/flights.html?to=Jeju&date=2027-05-01',
    });
  });
}

test('a project builds and runs a tool after installing a git URL', async (t) => {
  const dir = await viteProject(await gitUrl(), readme);
  await assertTypedToolRuns(t, dir);
  await assertTypesAreSeen(dir);
});

test('publint and Are the Types Wrong find nothing', async () => {
  assert.match(await run(ROOT, 'npx', 'publint', 'run', '--strict', tarball), /All good/);
  assert.match(
    await run(ROOT, 'npx', 'attw', tarball, '--profile', 'esm-only', '--format', 'ascii'),
    /No problems found|ignoring resolutions/,
  );
});

test('the tarball holds the built package and the licences of what it bundles, and nothing else', () => {
  assert.deepEqual(files.filter((file) => !file.startsWith('dist/')).sort(), [
    'LICENSE',
    'README.md',
    'package.json',
  ]);
  assert.deepEqual(
    files.filter((file) => /\.map$|\.test\.|(?<!\.d)\.ts$/.test(file)),
    [],
  );
  assert.ok(files.includes('dist/browser/webmcp.js'));
  assert.equal(files.filter((file) => file.endsWith('THIRD-PARTY-LICENSES.txt')).length, 2);
});
