import assert from 'node:assert/strict';
import { SIDE_BY_SIDE } from '../../support/side-by-side.js';
import { describe, test } from 'node:test';
import { HOSTS } from '../../support/hosts.js';
import { answer, codeOf, json, openMarkup, recordingSite, redirect } from '../../support/markup-site.js';
import { DROP_IN, STRICT_CSP } from '../../support/server.js';

const tool = (attributes, inside = '') =>
  `<webmcp-tool name="t" description="Test." ${attributes}>${inside}</webmcp-tool>`;
const params = (...names) => names.map((name) => `<webmcp-param name="${name}"></webmcp-param>`).join('');
const WITH_TOKEN = `${DROP_IN}<meta name="csrf-token" content="token-one">`;

describe('an endpoint', SIDE_BY_SIDE, () => {
  for (const host of HOSTS) {
    test(`values in src stay values, ${host}`, async (t) => {
      const routes = { '/api/a%2Fb%3Fc%23/x': json('{"left":3,"id":12345678901234567890}') };
      const { agent, received } = await openMarkup(
        t,
        tool('src="/api/{sku}/x?unit={unit}"', params('sku', 'unit', 'q')),
        { host, routes },
      );
      assert.deepEqual(await agent.call('t', { sku: 'a/b?c#', q: '1&2' }), {
        ok: true,
        result: { left: 3, id: '12345678901234567890' },
      });
      for (const sku of ['..', '.', '', undefined])
        assert.equal((await agent.call('t', { sku })).error.code, 'invalid_input');
      assert.deepEqual(
        received.map(({ url }) => url),
        ['/api/a%2Fb%3Fc%23/x?q=1%262'],
      );
    });
  }

  test('a POST endpoint asks, sends the token, takes the next one and returns neither', async (t) => {
    const routes = { '/api': json({ saved: true, csrfToken: 'token-two', echo: 'was token-one' }) };
    const { agent, received } = await openMarkup(t, tool('src="/api" method="post"', params('a')), {
      head: WITH_TOKEN,
      routes,
    });
    const [reply] = await Promise.all([agent.call('t', { a: 'x' }), agent.accept()]);
    assert.deepEqual(reply.result, { saved: true, echo: 'was [hidden]' });
    await Promise.all([agent.call('t', {}), agent.accept()]);
    assert.deepEqual(
      received.map(({ body, headers }) => [body, headers['x-csrf-token']]),
      [
        ['{"a":"x"}', 'token-one'],
        ['{}', 'token-two'],
      ],
    );
  });

  test('the token does not follow a redirect to another origin', async (t) => {
    const other = await recordingSite(t, {
      '/': answer('', 200, { 'access-control-allow-origin': '*', 'access-control-allow-headers': '*' }),
    });
    const routes = { '/api': answer('', 307, { location: other.url }) };
    const { agent } = await openMarkup(t, tool('src="/api" method="post" autosubmit'), {
      head: WITH_TOKEN,
      routes,
    });
    assert.match((await agent.call('t')).error.message, /may have run/);
    assert.deepEqual(other.received, []);
  });

  test('an endpoint gives HTML as text under Trusted Types, and a bad status as http_error', async (t) => {
    let route = answer('<h1>Shop</h1><div id="out"><b>Saved</b><script src="/x.js"></script></div>');
    const routes = { '/api': (...request) => route(...request) };
    const { agent, errors } = await openMarkup(
      t,
      tool('src="/api" method="put" autosubmit result-from="#out"'),
      { head: WITH_TOKEN, routes, headers: STRICT_CSP },
    );
    assert.deepEqual([await agent.call('t'), errors], [{ ok: true, result: { text: 'Saved' } }, []]);
    route = json({ reason: 'gone' }, 410);
    const { error } = await agent.call('t');
    assert.deepEqual([error.code, error.details], ['http_error', { reason: 'gone' }]);
  });

  test('an endpoint that is sent to a page that asks only for an email is not ok', async (t) => {
    const routes = {
      '/api': redirect('/welcome', 302),
      '/welcome': answer('<form method="post"><input type="email"><button>Continue</button></form>'),
    };
    const { agent } = await openMarkup(t, tool('src="/api" method="post" autosubmit'), { routes });
    assert.match((await agent.call('t')).error.message, /must sign in/);
  });

  const TOKENS = {
    "Django's in a meta": ['<meta name="csrf-token" content="t0ken">', 'x-csrftoken'],
    "Django's cookie": ['<script>document.cookie = "csrftoken=t0ken"</script>', 'x-csrftoken'],
    "Laravel's cookie": ['<script>document.cookie = "XSRF-TOKEN=t%30ken"</script>', 'x-xsrf-token'],
    "WordPress's nonce": ['<script>var wpApiSettings = { nonce: "t0ken" }</script>', 'x-wp-nonce'],
  };
  for (const [kind, [markup, header]] of Object.entries(TOKENS)) {
    test(`an endpoint sends ${kind}`, async (t) => {
      const { agent, received } = await openMarkup(t, tool('src="/api" method="post" autosubmit'), {
        head: DROP_IN + markup,
        routes: { '/api': json({}) },
      });
      await agent.call('t');
      assert.equal(received[0].headers[header], 't0ken');
    });
  }

  test('an endpoint asks for JSON first, with no */* that Rails would take for a browser', async (t) => {
    const { agent, received } = await openMarkup(t, tool('src="/api"'), { routes: { '/api': json({}) } });
    await agent.call('t');
    assert.match(received[0].headers.accept, /^application\/json(?!.*\*\/\*)/);
  });

  test('an answer that never ends is too_large, and is no longer read', async (t) => {
    let closed;
    const endless = (_, response) => {
      closed = new Promise((resolve) => response.on('close', resolve));
      const write = () => response.destroyed || response.write('1,'.repeat(32_768), write);
      response.setHeader('content-type', 'application/json').write('[', write);
    };
    const { agent } = await openMarkup(t, tool('src="/api"'), { routes: { '/api': endless } });
    assert.equal(codeOf(await agent.call('t')), 'too_large');
    await closed;
  });
});
