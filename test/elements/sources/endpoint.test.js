import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HOSTS } from '../../support/hosts.js';
import { answer, json, openMarkup, recordingSite } from '../../support/markup-site.js';
import { DROP_IN, STRICT_CSP } from '../../support/server.js';

const tool = (attributes, inside = '') =>
  `<webmcp-tool name="t" description="Test." ${attributes}>${inside}</webmcp-tool>`;
const params = (...names) => names.map((name) => `<webmcp-param name="${name}"></webmcp-param>`).join('');
const WITH_TOKEN = `${DROP_IN}<meta name="csrf-token" content="token-one">`;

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

  test(`a button asks, is pressed once, and its region is read, ${host}`, async (t) => {
    const markup = `${tool('result-from="#n"', '<button onclick="n.textContent++">Add</button>')}<p id="n">0</p>`;
    const { agent } = await openMarkup(t, markup, { host });
    await Promise.all([agent.call('t'), agent.decline()]);
    const [reply] = await Promise.all([agent.call('t'), agent.accept()]);
    assert.deepEqual(reply, { ok: true, result: { text: '1' } });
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

test('a region comes back readable, with nothing hidden', async (t) => {
  const { agent } = await openMarkup(
    t,
    `<style>.off { display: none } .sr { position: absolute; width: 1px; height: 1px; overflow: hidden }</style>${tool('result-from="main"')}
    <main><h2>Tea <em>sets</em></h2><p>One<br>two &lt;b&gt; <del>$9</del> <span class="sr">5 dollars</span><span aria-hidden="true">$5</span></p>
    <ul><li><p>A</p><ol start="3"><li>B</li></ol></li><li><a href="x?y=1"><img alt="Pot"></a></li></ul>
    <table><tr><th>Size<th>Left<tr><td><td><input name="qty" value="2"></table><pre>a\n  b</pre>
    <p hidden>1</p><p class="off">2</p><p style="visibility:hidden">3</p><p style="opacity:0">4</p><p style="font-size:0">5</p><p aria-hidden="true">6</p>
    <p data-webmcp-ignore>7</p><input type="password" value="hunter2"><input type="hidden" value="8"><input autocomplete="cc-csc" value="999"><script>9</script>
    <div><template shadowrootmode="open">Inner <slot></slot></template>slotted</div></main>`,
  );
  assert.equal(
    (await agent.call('t')).result.text,
    '## Tea sets\nOne\ntwo <b> ~~$9~~ $5\n- A\n  3. B\n- [Pot](/x?y=1)\n| Size | Left |\n| | 2 |\na\n  b\nInner slotted',
  );
  assert.equal((await agent.tools())[0].annotations.untrustedContentHint, true);
});

test('a long region is read in pages that join up and split no character', async (t) => {
  const whole = `a${'😀'.repeat(4500)}`;
  const { agent } = await openMarkup(t, `${tool('result-from="p"')}<p>${whole}</p>`);
  const pages = [];
  for (let offset = 0; offset !== undefined; offset = pages.at(-1).nextOffset)
    pages.push((await agent.call('t', { offset })).result);
  assert.deepEqual(
    pages.map(({ text, truncated }) => [text.length, truncated]),
    [
      [3999, true],
      [4000, true],
      [1002, undefined],
    ],
  );
  assert.equal(pages.map(({ text }) => text).join(''), whole);
});
