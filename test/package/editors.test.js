import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import Ajv from 'ajv';
import { open } from '../support/hosts.js';
import { pageWith, ROOT, serve } from '../support/server.js';
import { folderWith, menupan } from '../support/cli.js';

const built = (name) => JSON.parse(readFileSync(`${ROOT}dist/${name}`, 'utf8'));
const TAGS = ['webmcp-confirm', 'webmcp-panel', 'webmcp-param', 'webmcp-site', 'webmcp-tool'];

test('editors are told of every element, and of every attribute that it observes', async (t) => {
  const { tags } = built('vscode.html-custom-data.json');
  assert.deepEqual(tags.map(({ name }) => name).sort(), TAGS);
  const site = await serve({ routes: { '/': pageWith(TAGS.map((tag) => `<${tag}></${tag}>`).join('')) } });
  t.after(() => site.close());
  const { page } = await open(t, 'native', site.url);
  for (const { name, description, attributes } of tags) {
    const observed = await page.evaluate(
      async (tag) => (await customElements.whenDefined(tag)).observedAttributes,
      name,
    );
    const described = attributes
      .filter((attribute) => attribute.description)
      .map((attribute) => attribute.name);
    assert.ok(description, name);
    assert.deepEqual(
      observed.filter((attribute) => !described.includes(attribute)),
      [],
      name,
    );
  }
  const attribute = (tag, name) =>
    tags.find((it) => it.name === tag).attributes.find((it) => it.name === name);
  assert.deepEqual(attribute('webmcp-confirm', 'remember').values, [{ name: 'session' }, { name: 'always' }]);
  assert.equal(attribute('webmcp-tool', 'readonly').valueSet, 'v');
});

test('custom-elements.json has the events, parts and states, and points at published files', () => {
  const { modules } = built('custom-elements.json');
  for (const { path } of modules) assert.ok(existsSync(ROOT + path), path);
  const names = (tag, list) =>
    modules
      .flatMap((module) => module.declarations)
      .find(({ tagName }) => tagName === tag)
      [list].map(({ name }) => name);
  assert.deepEqual(names('webmcp-tool', 'events'), ['webmcp-call', 'webmcp-result', 'webmcp-error']);
  assert.deepEqual(names('webmcp-tool', 'cssStates').sort(), ['registered', 'running', 'waiting']);
  assert.ok(names('webmcp-tool', 'members').includes('execute'));
  assert.ok(names('webmcp-confirm', 'cssParts').includes('accept'));
});

test("the manifest's schema takes a real manifest, and refuses a wrong one", async (t) => {
  const dir = folderWith(t, {
    'index.html': '<form toolname="a" tooldescription="A."><input name="q"></form>',
  });
  const manifest = (await menupan(['manifest', dir, '--json'])).json();
  const isValid = new Ajv().compile(built('manifest.schema.json'));
  assert.equal(isValid(manifest), true);
  assert.equal(isValid({ ...manifest, tools: [{ ...manifest.tools[0], pages: '/' }] }), false);
});

test('TypeScript knows the tags, the virtual module and the testing helper', (t) => {
  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    module: 'preserve',
    types: ['menupan/client'],
  };
  const dir = folderWith(t, {
    'tsconfig.json': JSON.stringify({ compilerOptions }),
    'main.ts': `
      import 'menupan/elements';
      import 'virtual:webmcp';
      import type { Agent } from 'menupan/testing';
      document.createElement('webmcp-tool').execute = () => 1;
      document.createElement('webmcp-param').required = true;
      document.createElement('webmcp-confirm').remember = 'session';
      document.createElement('webmcp-panel').inspect = true;
      // @ts-expect-error
      document.createElement('webmcp-confirm').remember = 'never';
      export const count = async (agent: Agent) => { const reply = await agent.call<number>('count'); return reply.ok && reply.result?.toFixed(); };`,
  });
  mkdirSync(join(dir, 'node_modules'));
  symlinkSync(ROOT, join(dir, 'node_modules/menupan'), 'junction');
  const { status, stdout } = spawnSync(
    process.execPath,
    [`${ROOT}node_modules/typescript/bin/tsc`, '-p', dir],
    { encoding: 'utf8' },
  );
  assert.deepEqual([stdout, status], ['', 0]);
});
