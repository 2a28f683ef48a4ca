import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HOSTS } from '../../support/hosts.js';
import { answer, formTool, openMarkup } from '../../support/markup-site.js';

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

test('the schema follows options, outside labels, form= controls and a replaced target', async (t) => {
  const { page } = await openMarkup(
    t,
    `<webmcp-tool name="t" description="Test." target="#f"></webmcp-tool>
    <main><form id="f"><select id="s" name="s"><option>A</select></form></main><label for="s">Old</label>`,
    { host: 'minimal' },
  );
  const after = async (change) => {
    await page.evaluate(change);
    return page.evaluate(async () => (await minimalHost.getTools())[0]?.inputSchema.properties);
  };
  await page.waitForSelector('webmcp-tool:state(registered)', { state: 'attached' });
  assert.deepEqual((await after('s.add(new Option("B"))')).s.enum, ['A', 'B']);
  assert.equal((await after('document.querySelector("label").firstChild.data = "New"')).s.description, 'New');
  assert.ok((await after('document.body.insertAdjacentHTML("beforeend", "<input id=o name=o form=f>")')).o);
  assert.equal((await after('o.remove()')).o, undefined);
  assert.equal(await after('f.remove()'), undefined);
  assert.deepEqual(
    await after('document.querySelector("main").innerHTML = "<form id=f><input name=z></form>"'),
    { z: { type: 'string' } },
  );
});

test('a moved, re-rendered or typed-in tool is not registered again, and unrelated changes read no form', async (t) => {
  const { page } = await openMarkup(t, `<main>${formTool('<input name="a">')}</main><aside></aside>`, {
    host: 'minimal',
  });
  await page.fill('webmcp-tool:state(registered) input', 'typed');
  await page.evaluate('document.querySelector("main").innerHTML += ""');
  await page.evaluate('document.querySelector("main").append(document.querySelector("webmcp-tool"))');
  const readings = await page.evaluate(async () => {
    let count = 0;
    const { get } = Object.getOwnPropertyDescriptor(HTMLFormElement.prototype, 'elements');
    Object.defineProperty(HTMLFormElement.prototype, 'elements', {
      get() {
        return (count++, get.call(this));
      },
    });
    const counted = async (change) => (change(), await new Promise((resolve) => setTimeout(resolve)), count);
    return [
      await counted(() => {
        document.querySelector('aside').innerHTML = '<form><label for="x">X</label><input id="x"></form>';
        document.body.className = document.body.title = 'dark';
      }),
      (await counted(() => (document.forms[0][0].required = true))) > 0,
    ];
  });
  assert.deepEqual([readings, await page.evaluate('minimalHost.changes')], [[0, true], 3]);
});

test('wrong markup gives one error each, and the other tools work', async (t) => {
  const wrong = {
    'no description': '<webmcp-tool name="a" result-from="p"></webmcp-tool>',
    'not a CSS selector': '<webmcp-tool name="b" description="B." result-from="##"></webmcp-tool>',
    'not JSON':
      '<webmcp-tool name="c" description="C." src="/c"><script type="application/json">{</script></webmcp-tool>',
    'same name': '<webmcp-tool name="t" description="Twin." result-from="p"></webmcp-tool>',
    'not on the origin': '<webmcp-tool name="d" description="D." src="http://127.0.0.1:1/d"></webmcp-tool>',
    'several forms': '<webmcp-tool name="e" description="E."><form></form><form></form></webmcp-tool>',
    'Remove toolautosubmit': `<webmcp-tool consequential>${BARE('f', 'toolautosubmit')}</webmcp-tool>`,
  };
  const { page, agent, errors } = await openMarkup(t, formTool('') + Object.values(wrong).join(''), {
    routes: { '/send': answer('', 204) },
  });
  assert.equal((await agent.call('t')).ok, true);
  await page.evaluate(() => document.querySelectorAll('webmcp-tool').forEach((tool) => tool.append(' ')));
  assert.deepEqual(await names(agent), ['f', 'read_outcome', 't']);
  await page.waitForLoadState('networkidle');
  for (const cause of Object.keys(wrong))
    assert.equal(errors.filter((error) => error.includes(cause)).length, 1, cause);
});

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
    await page.clock.runFor(10_000);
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
  const before = await census(21);
  let after = await census(1000);
  // The last few forms can outlive one collection. What has leaked outlives them all, and fails below.
  for (let round = 0; round < 20 && after.HTMLFormElement > before.HTMLFormElement + 2; round++)
    after = await census(0);
  for (const [kind, count] of Object.entries(after))
    assert.ok(count <= before[kind] + 2, `${kind}: ${before[kind]} then ${count}`);
});
