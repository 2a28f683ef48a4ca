import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HOSTS } from '../../support/hosts.js';
import { formTool, openMarkup } from '../../support/markup-site.js';
import { until } from '../../support/until.js';

const names = async (agent) => (await agent.tools()).map(({ name }) => name);
const BARE = (name, rest = '') =>
  `<form toolname="${name}" tooldescription="Bare." ${rest}><input name="a"><input type="password" name="pw"></form>`;
/** Our schemas never list the password, and the browser's own do. */
const isOurs = async (agent, name) =>
  !(await agent.tools()).find((tool) => tool.name === name).inputSchema.properties.pw;

for (const host of HOSTS) {
  test(`a bare form is ours, wrapped or not, unless it is ignored, ${host}`, async (t) => {
    const { page, agent, errors } = await openMarkup(
      t,
      `${BARE('bare')}<webmcp-tool>${BARE('wrapped')}</webmcp-tool>
      <div data-webmcp-ignore>${BARE('ignored')}</div><div><template shadowrootmode="open"><webmcp-tool>${BARE('shadow')}</webmcp-tool></template></div>`,
      { host },
    );
    await page.waitForSelector('webmcp-tool:state(registered)');
    assert.deepEqual(await names(agent), ['bare', 'shadow', 'wrapped']);
    assert.deepEqual(
      [await isOurs(agent, 'bare'), await isOurs(agent, 'wrapped'), await isOurs(agent, 'shadow')],
      [true, true, true],
    );
    await page.evaluate(() => {
      document.body.insertAdjacentHTML('beforeend', '<webmcp-confirm tool="bare"></webmcp-confirm>');
      document.forms[1].append(Object.assign(document.createElement('input'), { name: 'b' }));
    });
    const [reply] = await Promise.all([agent.call('bare', {}), agent.decline()]);
    assert.equal(reply.error.code, 'declined');
    assert.deepEqual(Object.keys((await agent.tools())[2].inputSchema.properties), ['a', 'b']);
    assert.deepEqual(errors, []);
  });
}

test('properties set before or after the drop-in script loads declare a tool', async (t) => {
  const { page, agent } = await openMarkup(
    t,
    `<webmcp-tool id="early"></webmcp-tool>
    <script>Object.assign(early, { name: 'early', description: 'Early.', readonly: true, execute: () => 1 })</script>`,
  );
  assert.deepEqual(await agent.call('early'), { ok: true, result: 1 });
  await page.evaluate(
    'Object.assign(early, { name: "late", execute: () => early.getAttribute("readonly") }).updateComplete',
  );
  assert.deepEqual(await agent.call('late'), { ok: true, result: '' });
});

test('1,000 mount and unmount cycles leave no tool, listener, observer or element behind', async (t) => {
  const { page } = await openMarkup(t, '<main></main><label for="a">A</label>', { host: 'minimal' });
  const session = await page.context().newCDPSession(page);
  const markup =
    formTool(
      '<input id="a" name="a"><x-never name="x"></x-never>',
      'autosubmit',
      'onsubmit="event.respondWith(1)"',
    ) +
    BARE('bare') +
    '<webmcp-tool name="r" description="R." result-from="label"></webmcp-tool><webmcp-confirm tool="bare"></webmcp-confirm>';
  const census = async (cycles) => {
    await page.evaluate(
      async ([html, count]) => {
        await customElements.whenDefined('webmcp-tool');
        const main = document.querySelector('main');
        const holds = async (tools) => {
          while ((await minimalHost.getTools()).length !== tools) await scheduler.postTask(() => {});
        };
        for (let cycle = 0; cycle < count; cycle++) {
          main.innerHTML = html;
          await holds(3);
          if (cycle % 20 === 0)
            await minimalHost.executeTool(
              (await minimalHost.getTools()).find(({ name }) => name === 't'),
              { a: 'x' },
            );
          main.replaceChildren();
          await holds(0);
        }
      },
      [markup, cycles],
    );
    // Each fake timer keeps the stack that set it, and so a form, until it fires. No deadline is longer than this.
    await page.clock.fastForward(120_000);
    const alive = {};
    for (const name of ['MutationObserver', 'HTMLFormElement', 'customElements.get("webmcp-tool")']) {
      const { result } = await session.send('Runtime.evaluate', { expression: `${name}.prototype` });
      const { objects } = await session.send('Runtime.queryObjects', {
        prototypeObjectId: result.objectId,
        objectGroup: 'census',
      });
      alive[name] = Number(/\d+/.exec(objects.description));
      await session.send('Runtime.releaseObjectGroup', { objectGroup: 'census' });
    }
    await session.send('HeapProfiler.collectGarbage');
    return { ...alive, listeners: (await session.send('Memory.getDOMCounters')).jsEventListeners };
  };
  await page.clock.install();
  /** Under load, removed forms can stay in memory for a moment. One that has leaked stays, and this times out. */
  const censusOnceFormsAreGone = async (cycles) => {
    await census(cycles);
    return until(async () => {
      const counts = await census(0);
      return counts.HTMLFormElement === 0 && counts;
    });
  };
  const before = await censusOnceFormsAreGone(21);
  for (const [kind, count] of Object.entries(await censusOnceFormsAreGone(1000)))
    assert.ok(count <= before[kind], `${kind}: ${before[kind]} then ${count}`);
});

test('a clock in a tool, and a countdown in a label, cause no reading and no registration', async (t) => {
  const controls = `<span id="clock">0:00</span><label>Code, valid for <b id="left">59</b> s <input name="a"></label><select name="s">${'<option>x'.repeat(5000)}</select>`;
  const { page } = await openMarkup(t, formTool(controls), { host: 'minimal' });
  await page.waitForSelector('webmcp-tool:state(registered)');
  await page.clock.install();
  const work = await page.evaluate(async () => {
    let readings = 0;
    const { get } = Object.getOwnPropertyDescriptor(HTMLFormElement.prototype, 'elements');
    Object.defineProperty(HTMLFormElement.prototype, 'elements', {
      get() {
        return (readings++, get.call(this));
      },
    });
    for (let tick = 0; tick < 20; tick++) {
      clock.textContent = `0:${10 + tick}`;
      left.firstChild.data--;
      await new Promise(requestAnimationFrame);
    }
    return [readings, minimalHost.changes];
  });
  assert.deepEqual(work, [0, 1]);
  await page.clock.fastForward(4000);
  await until(() =>
    page.evaluate(async () =>
      /valid for 39 s/.test((await minimalHost.getTools())[0].inputSchema.properties.a.description),
    ),
  );
});
