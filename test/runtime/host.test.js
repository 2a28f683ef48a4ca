import assert from 'node:assert/strict';
import { SIDE_BY_SIDE } from '../support/side-by-side.js';
import { after, describe, test } from 'node:test';
import { HOSTS, open } from '../support/hosts.js';
import { runtimeRoutes, serveRuntime } from '../support/runtime-site.js';
import { STRICT_CSP } from '../support/server.js';
import { until } from '../support/until.js';

const site = await serveRuntime(STRICT_CSP);
after(() => site.close());

const registerPing = (page) =>
  page.evaluate(() => register({ name: 'ping', description: 'Answer.', execute: () => 'pong' }));

describe('each host', SIDE_BY_SIDE, () => {
  for (const host of [...HOSTS, 'legacy']) {
    test(`${host}: a tool that asks runs only when the person accepts`, async (t) => {
      const { page, agent, errors } = await open(t, host, site.url);
      await page.evaluate(() => {
        window.runs = 0;
        return register({ name: 'pay', description: 'Pay.', confirm: true, execute: () => ++window.runs });
      });
      const [declined] = await Promise.all([agent.call('pay'), agent.decline()]);
      assert.equal(declined.error.code, 'declined');
      const [accepted] = await Promise.all([agent.call('pay'), agent.accept()]);
      assert.deepEqual(accepted, { ok: true, result: 1 });
      assert.deepEqual(errors, []);
    });

    test(`${host}: results that a browser would mangle arrive whole`, async (t) => {
      const { page, agent } = await open(t, host, site.url);
      await page.evaluate(() => {
        const cycle = new Map();
        const results = {
          digits: '123',
          empty: '',
          nothing: undefined,
          rich: { at: new Date(0), map: new Map([['a', new Set([1n])]]) },
          symbol: Symbol('x'),
          cycle: cycle.set('self', cycle),
        };
        return register({
          name: 'give',
          description: 'Give.',
          inputSchema: { type: 'object', properties: { 종류: { type: 'string' } } },
          execute: (input) => results[input['종류']],
        });
      });
      const give = (kind) => agent.call('give', { field_1: kind });
      assert.deepEqual(await give('digits'), { ok: true, result: '123' });
      assert.deepEqual(await give('empty'), { ok: true, result: '' });
      assert.deepEqual(await give('nothing'), { ok: true });
      assert.deepEqual((await give('rich')).result, { at: '1970-01-01T00:00:00.000Z', map: { a: ['1'] } });
      assert.match((await give('symbol')).error.message, /ran.*symbol/);
      assert.match((await give('cycle')).error.message, /ran.*circular/);
    });
  }

  for (const host of HOSTS) {
    test(`${host}: navigate() leaves the page after the reply`, async (t) => {
      site.routes['/thanks'] = 'Thanks';
      const { page, agent } = await open(t, host, site.url);
      await page.evaluate(() =>
        register({
          name: 'go',
          description: 'Go.',
          inputSchema: { properties: { to: {} } },
          execute: ({ to }, context) => (context.navigate(to), 7),
        }),
      );
      assert.match(
        (await agent.call('go', { to: ' JavaScript:alert(1)' })).error.message,
        /javascript: address/,
      );
      assert.deepEqual(await agent.call('go', { to: 'thanks?n=1' }), {
        ok: true,
        result: 7,
        navigatingTo: '/thanks?n=1',
      });
      await page.waitForURL('**/thanks?n=1');
    });

    test(`${host}: a chunk that fails to load answers unavailable, and the next call tries again`, async (t) => {
      const { page, agent } = await open(t, host, site.url);
      await registerPing(page);
      await page.route('**/*.js', (route) => route.abort());
      assert.equal((await agent.call('ping')).error.code, 'unavailable');
      await page.unrouteAll();
      assert.deepEqual(await agent.call('ping'), { ok: true, result: 'pong' });
    });
  }

  test('with no host, register does nothing and loads nothing', async (t) => {
    const { page, errors } = await open(t, 'none', site.url);
    const requests = [];
    page.on('request', (request) => request.resourceType() === 'script' && requests.push(request.url()));
    assert.equal(await registerPing(page), false);
    assert.deepEqual([requests, errors], [[], []]);
  });

  test('on a server, register does nothing', async () => {
    const { register } = await import('menupan');
    assert.equal(await register({ name: 'ping', description: 'Answer.', execute() {} }), false);
  });

  test('a policy that forbids tools leaves the page working, and says why', async (t) => {
    const forbidding = await serveRuntime({ 'permissions-policy': 'tools=()' });
    t.after(() => forbidding.close());
    const { page, errors } = await open(t, 'native', forbidding.url);
    assert.equal(await registerPing(page), false);
    await until(() => errors.some((error) => /"ping".*Permissions-Policy/.test(error)));
  });

  test('an insecure origin leaves the page working', async (t) => {
    const before = (page) =>
      page.route('**/*', async (route) =>
        route.fulfill({
          response: await route.fetch({ url: site.url + new URL(route.request().url()).pathname }),
        }),
      );
    const { page, errors } = await open(t, 'native', 'http://insecure.test/', { before });
    assert.equal(await page.evaluate(() => isSecureContext), false);
    assert.equal(await registerPing(page), false);
    assert.deepEqual(errors, []);
  });

  test('blocked storage leaves the tools working', async (t) => {
    const before = (page) =>
      page.addInitScript(() => {
        const get = () => {
          throw new DOMException('Blocked', 'SecurityError');
        };
        for (const name of ['localStorage', 'sessionStorage']) Object.defineProperty(window, name, { get });
      });
    const { page, agent, errors } = await open(t, 'native', site.url, { before });
    await registerPing(page);
    assert.equal((await agent.call('ping')).result, 'pong');
    assert.deepEqual(errors, []);
  });

  test('two copies of the package share one queue and know each other’s errors', async (t) => {
    Object.assign(site.routes, await runtimeRoutes('/two'));
    const { page, agent } = await open(t, 'native', site.url);
    await page.evaluate(async () => {
      const second = await import('/two/menupan.js');
      window.log = [];
      const work = async (name) => {
        window.log.push(`${name} starts`);
        await fetch('/');
        window.log.push(`${name} ends`);
        throw new second.ToolError('Sold out.', { code: 'sold_out' });
      };
      await register({ name: 'a', description: 'First copy.', execute: () => work('a') });
      await second.register({ name: 'b', description: 'Second copy.', execute: () => work('b') });
    });
    const replies = await Promise.all([agent.call('a'), agent.call('b')]);
    assert.deepEqual(
      replies.map(({ error }) => error.code),
      ['sold_out', 'sold_out'],
    );
    assert.deepEqual(await page.evaluate(() => window.log), ['a starts', 'a ends', 'b starts', 'b ends']);
  });

  test('an outside agent gets a schema and a result with Latin-1 letters as objects', async (t) => {
    const { page } = await open(t, 'native', site.url);
    // Without the testing helper, which makes up for this fault of Chromium's.
    const devtools = await page.context().newCDPSession(page);
    await devtools.send('WebMCP.enable');
    const next = (event) => new Promise((resolve) => devtools.once(`WebMCP.${event}`, resolve));
    const inputSchema = {
      type: 'object',
      properties: { size: { description: 'Größe "\\é"', enum: ['é', 1] } },
    };

    const added = next('toolsAdded');
    await page.evaluate(
      (schema) =>
        register({ name: 'order', description: 'Commander.', inputSchema: schema, execute: () => 'café' }),
      inputSchema,
    );
    const [tool] = (await added).tools;
    assert.deepEqual(tool.inputSchema, inputSchema);

    const responded = next('toolResponded');
    await devtools.send('WebMCP.invokeTool', { frameId: tool.frameId, toolName: 'order', input: {} });
    assert.deepEqual((await responded).output, { ok: true, result: 'café' });
  });
});
