import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { visit } from '../../support/reused-tab.js';
import { eventually, names, page, project, tool } from '../../support/vite-project.js';

const seats = (type = 'Seat') => `import type { Seat } from './seat';
import './seats.css';
let picked = 0;
/**
 * Pick a seat on the plan, and count the picks so far.
 * @tool
 * @param seat Where to sit.
 */
export function pickSeat(seat: ${type}) { return ++picked; }`;

const FILES = {
  'index.html': page('/src/main.ts', '<p>Seats</p>'),
  'src/main.ts': "import { pickSeat } from './seats'; pickSeat('aisle');",
  'src/seats.ts': seats(),
  'src/seats.css': 'p { color: rgb(0, 0, 1) }',
  'src/seat.ts': "export type Seat = 'aisle' | 'window';",
};

/** Calls from inside the page, so that a reload in the middle of it rejects at once. */
const callInPage = (page, name, input) =>
  page.evaluate(
    async ([name, input]) => {
      const tool = (await document.modelContext.getTools()).find((it) => it.name === name);
      return JSON.parse(await document.modelContext.executeTool(tool, input));
    },
    [name, input],
  );

/** The compiler processes that this one has started. */
const compilers = () =>
  execFileSync('ps', ['-A', '-o', 'ppid=,stat=,args='], { encoding: 'utf8' })
    .split('\n')
    .filter(
      (line) =>
        Number.parseInt(line) === process.pid && /typescript|tsc|tsgo/.test(line) && !/^\s*\d+ Z/.test(line),
    );

test("an open page follows the project's files", async (t) => {
  const site = project(t, FILES);
  const dev = await site.dev({ inspector: false });
  const { page, agent } = await visit(t, 'native', dev.url);
  await eventually(async () => assert.equal((await agent.tools()).length, 1));

  await t.test("after a hot update of its CSS, a tool still calls the page's own module", async () => {
    site.write({ 'src/seats.css': 'p { color: rgb(0, 0, 2) }' });
    await page.waitForFunction("getComputedStyle(document.querySelector('p')).color === 'rgb(0, 0, 2)'");
    assert.deepEqual(await agent.call('pick_seat', { seat: 'aisle' }), { ok: true, result: 2 });
  });

  await t.test(
    'an error shows in the overlay, also after a reload, and clears when it is fixed',
    async () => {
      site.write({ 'src/seat.ts': 'export type Seat = File;' });
      const overlay = page.locator('vite-error-overlay .message-body', {
        hasText: /seats\.ts:\d+:\d+ +pick_seat: .*File/,
      });
      await overlay.waitFor();
      await eventually(() => page.reload());
      await overlay.waitFor();
      site.write({ 'src/seat.ts': FILES['src/seat.ts'] });
      await overlay.waitFor({ state: 'detached' });
      await eventually(async () =>
        assert.deepEqual(await callInPage(page, 'pick_seat', { seat: 'aisle' }), { ok: true, result: 2 }),
      );
      assert.equal(site.logs.filter((line) => line.includes('pick_seat')).length, 1);
    },
  );

  await t.test('edits, new files and deletions reach the page and the manifest', async () => {
    const both = (check) =>
      eventually(async () => [await agent.tools(), (await dev.manifest()).tools].forEach(check));
    const hasSeats = (expected) =>
      both((tools) =>
        assert.deepEqual(
          tools.map((it) => it.inputSchema.properties.seat.enum),
          [expected],
        ),
      );
    await hasSeats(['aisle', 'window']);
    site.write({ 'src/seat.ts': "export type Seat = 'aisle' | 'middle';" });
    await hasSeats(['aisle', 'middle']);
    site.write({ 'src/seats.ts': seats("Seat | 'crew'") });
    await hasSeats(['aisle', 'middle', 'crew']);

    site.write({ 'src/new/hours.ts': tool('openingHours') });
    await both((tools) => assert.deepEqual(names(tools), ['opening_hours', 'pick_seat']));
    const answers = (result) =>
      eventually(async () =>
        assert.deepEqual(await callInPage(page, 'opening_hours', {}), { ok: true, result }),
      );
    await answers('openingHours');
    site.write({ 'src/new/hours.ts': tool('openingHours', { body: "return 'edited';" }) });
    await answers('edited');
    site.remove('src/new/hours.ts');
    await both((tools) => assert.deepEqual(names(tools), ['pick_seat']));
  });
});

test('no compiler outlives a build, a failed build or a restarted server', async (t) => {
  const site = project(t, FILES);
  const none = () => eventually(() => assert.deepEqual(compilers(), []));
  await site.build();
  await none();
  const dev = await site.dev();
  await dev.manifest();
  assert.equal(compilers().length, 1);
  await dev.server.restart();
  await dev.server.close();
  await none();
  site.write({ 'src/main.ts': "import './missing';" });
  await assert.rejects(site.build());
  await none();
});

test('the first call of a tool that alone imports a package does not reload the page', async (t) => {
  const site = project(
    t,
    {
      'index.html': page(),
      'hours.ts': `import hours from 'common-hours';${tool('openingHours', { body: 'return String(hours);' })}`,
      'node_modules/common-hours/package.json': '{ "name": "common-hours" }',
      'node_modules/common-hours/index.js': "module.exports = '9 to 5';",
    },
    { installed: true },
  );
  const dev = await site.dev();
  await eventually(() =>
    assert.ok(dev.server.environments.client.depsOptimizer.metadata.optimized['common-hours']),
  );
  const { page: tab, agent } = await visit(t, 'native', dev.url);
  await eventually(async () => assert.equal((await agent.tools()).length, 1));
  await tab.evaluate('window.kept = true');
  assert.deepEqual(await agent.call('opening_hours', {}), { ok: true, result: '9 to 5' });
  assert.equal(await tab.evaluate('window.kept'), true);
});

test('a project with no tool starts no compiler, and gets its first tool without a restart', async (t) => {
  const site = project(t, { 'index.html': page() });
  const dev = await site.dev({ inspector: false });
  const { agent } = await visit(t, 'native', dev.url);
  assert.deepEqual((await dev.manifest()).tools, []);
  assert.deepEqual(compilers(), []);
  site.write({ 'hours.js': tool('openingHours') });
  await eventually(async () => assert.deepEqual(names(await agent.tools()), ['opening_hours']));
});

test("the inspector comes with the polyfill and each tool's source, unless it is turned off", async (t) => {
  const site = project(t, FILES);
  const { page, errors } = await visit(t, 'none', (await site.dev({ checks: { 'vague-name': false } })).url);
  await page.waitForSelector('webmcp-panel[inspect][checks-off=vague-name]:defined', { state: 'attached' });
  const source = "globalThis[Symbol.for('menupan.hub')].slots.get('pick_seat')?.offers[0].source";
  assert.match(await (await page.waitForFunction(source)).jsonValue(), /^src\/seats\.ts:9:\d+$/);
  assert.deepEqual(errors, []);

  await page.goto((await site.dev({ inspector: false })).url, { waitUntil: 'networkidle' });
  assert.equal(await page.evaluate("document.modelContext ?? document.querySelector('webmcp-panel')"), null);
});

test('a page in the public folder gets the inspector and no typed tool, and is otherwise unchanged', async (t) => {
  const html = '\uFEFF<!-- a --><!DOCTYPE html><html lang="ko"><title>안내</title>';
  const { url } = await project(t, { ...FILES, 'public/안내 글.html': html }).dev({}, { base: '/shop/' });
  const { page, agent } = await visit(t, 'none', `${url}안내 글.html`);
  await page.waitForSelector('webmcp-panel[inspect]:defined', { state: 'attached' });
  assert.deepEqual(
    await page.evaluate('[document.title, document.compatMode, document.documentElement.lang]'),
    ['안내', 'CSS1Compat', 'ko'],
  );
  assert.deepEqual(await agent.tools(), []);
});

test("a form's POST to a page in the public folder reaches the project's own middleware", async (t) => {
  const backend = {
    name: 'backend',
    configureServer: ({ middlewares }) =>
      void middlewares.use((request, response, next) =>
        request.method === 'POST' ? response.end('Saved') : next(),
      ),
  };
  const site = project(t, { ...FILES, 'public/form.html': '<form method="post"></form>' });
  const { url } = await site.dev({}, { plugins: [backend] });
  const response = await fetch(`${url}form.html`, { method: 'POST', headers: { accept: 'text/html' } });
  assert.equal(await response.text(), 'Saved');
});

test('a second save straight after the first is not missed', async (t) => {
  const site = project(t, FILES);
  const saveSeat = (value) => site.write({ 'src/seat.ts': `export type Seat = '${value}';` });
  let saves = 0;
  const formatOnSave = {
    name: 'format-on-save',
    watchChange: () => void (saves++ || setTimeout(() => saveSeat('formatted'), 10)),
  };
  const dev = await site.dev({ inspector: false }, { plugins: [formatOnSave] });
  const choices = async () => (await dev.manifest()).tools[0].inputSchema.properties.seat.enum;
  assert.deepEqual(await choices(), ['aisle', 'window']);
  saveSeat('typed');
  await eventually(async () => assert.deepEqual(await choices(), ['formatted']));
});
