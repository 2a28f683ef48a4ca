// Where the page's own script takes over, the reply waits for the requests that the call caused.
import assert from 'node:assert/strict';
import { SIDE_BY_SIDE } from '../../support/side-by-side.js';
import { describe, test } from 'node:test';
import { HOSTS } from '../../support/hosts.js';
import {
  answer,
  codeOf,
  formTool,
  json,
  openMarkup,
  recordingSite,
  redirect,
  slowly,
  withLibrary,
} from '../../support/markup-site.js';

const FIELD = '<input name="a"><button>Go</button>';
const READS = 'autosubmit result-from="#out" error-from="#error"';
const POST = `fetch('/send', { method: 'POST', body: new URLSearchParams(new FormData(form)) })`;

/** A form whose submit listener runs `listener`. `setUp` runs as the page loads. */
const scripted = (listener, { attributes = READS, setUp = '' } = {}) =>
  `${formTool(FIELD, attributes)}<p id="error"></p><script>const form = document.forms[0]; ${setUp}
  form.addEventListener('submit', async (event) => { event.preventDefault(); ${listener} })</script>`;
const button = (markup, attributes = '') =>
  `<webmcp-tool name="t" description="Test." autosubmit ${attributes}>${markup}</webmcp-tool><p id="out"></p>`;
const echo = (request, response, fields) => json(JSON.stringify(`Got ${fields.get('a')}`))(request, response);

const LATE_ERRORS = {
  'a slow answer': [`out.textContent = 'Please wait'; await ${POST}; error.textContent = 'Refused'`, 700],
  'a very slow one': [
    `out.textContent = '처리 중입니다.'; await ${POST}; error.textContent = 'Refused'`,
    2000,
  ],
  'a timer': [
    `out.textContent = 'Please wait'; await ${POST}; setTimeout(() => error.textContent = 'Refused', 2000)`,
    0,
  ],
  XMLHttpRequest: [
    `out.textContent = 'Please wait'; const x = new XMLHttpRequest(); x.onload = () => setTimeout(() => error.textContent = 'Refused', 300); x.open('POST', '/send'); x.send()`,
    700,
  ],
  'a fetch kept from before': [
    `out.textContent = 'Please wait'; await kept('/send', { method: 'POST', body: new FormData(form) }); error.textContent = 'Refused'`,
    700,
  ],
};
describe("an action that the page's script handles", SIDE_BY_SIDE, () => {
  for (const [cause, [listener, delay]] of Object.entries(LATE_ERRORS)) {
    test(`an error that comes late, through ${cause}, is a failure`, async (t) => {
      const { agent } = await openMarkup(
        t,
        scripted(listener, { setUp: 'const kept = fetch.bind(window);' }),
        {
          routes: { '/send': slowly(delay, json({})) },
        },
      );
      const { error } = await agent.call('t', { a: 'x' });
      assert.deepEqual([error?.code, error?.details], ['failed', 'Refused']);
    });
  }

  for (const host of HOSTS) {
    test(`old results with a spinner and a clock give way to the new, ${host}`, async (t) => {
      const setUp = `out.innerHTML = '<b>Old</b> <i></i>'; setInterval(() => out.lastChild.textContent = Date.now(), 10);`;
      const listener = `out.className = 'spinning'; out.firstChild.textContent = await (await ${POST}).json()`;
      const { agent } = await openMarkup(t, scripted(listener, { setUp }), {
        host,
        routes: { '/send': slowly(600, echo) },
      });
      assert.match((await agent.call('t', { a: 'x' })).result.text, /^Got x/);
    });
  }

  test('a clock in the region is no sign that a cancelled action did anything', async (t) => {
    const { agent } = await openMarkup(
      t,
      scripted('', { setUp: `out.textContent = 0; setInterval(() => out.textContent++, 200);` }),
    );
    assert.equal(codeOf(await agent.call('t')), 'unconfirmed');
  });

  test('the late answer of a call that timed out is not taken for that of the next', async (t) => {
    const held = [];
    const send = (request, response, fields) => {
      held.push(() => echo(request, response, fields));
      if (held.length === 2) [0, 400].forEach((delay, index) => setTimeout(held[index], delay));
    };
    const { page, agent } = await openMarkup(
      t,
      scripted(`out.textContent = await (await ${POST}).json()`, { attributes: `${READS} timeout="1"` }),
      { routes: { '/send': send } },
    );
    assert.equal(codeOf(await agent.call('t', { a: 'A' })), 'timeout');
    await page.evaluate(() => document.querySelector('webmcp-tool').removeAttribute('timeout'));
    assert.equal((await agent.call('t', { a: 'B' })).result.text, 'Got B');
  });

  test('a listener that posts, gets 500 and shows nothing is http_error', async (t) => {
    const { agent } = await openMarkup(t, scripted(POST, { attributes: 'autosubmit' }), {
      routes: { '/send': json({}, 500) },
    });
    assert.equal(codeOf(await agent.call('t')), 'http_error');
  });

  test('a listener whose request is sent to the sign-in page is a failure', async (t) => {
    const routes = { '/send': redirect('/accounts/login/?next=/'), '/accounts/login/': answer('') };
    const { agent } = await openMarkup(t, scripted(`await ${POST}; out.textContent = 'Saved'`), { routes });
    assert.match((await agent.call('t')).error.message, /must sign in/);
  });

  test('a request that fails and is then retried with success is ok', async (t) => {
    const statuses = [401, 200];
    const listener = `if (!(await ${POST}).ok) await ${POST}; out.textContent = 'Saved'`;
    const { agent } = await openMarkup(t, scripted(listener), {
      routes: { '/send': (...exchange) => json({}, statuses.shift())(...exchange) },
    });
    assert.equal((await agent.call('t')).result.text, 'Saved');
  });

  test('a message that fades before the page is done still counts', async (t) => {
    const { agent } = await openMarkup(
      t,
      scripted(`await ${POST}; out.textContent = 'Saved'; setTimeout(() => out.textContent = '', 600)`),
    );
    assert.equal((await agent.call('t')).result.text, 'Saved');
  });

  test('a listener that posts and then goes to another page is judged there, unless its request failed', async (t) => {
    const routes = {
      '/send': (request, response, fields) => json({}, Number(fields.get('a')))(request, response),
      '/done': answer('<p id="out">Done</p>'),
    };
    for (const [a, expected] of [
      ['200', 'ok'],
      ['500', 'http_error'],
    ]) {
      const { page, agent } = await openMarkup(t, scripted(`await ${POST}; location.href = '/done'`), {
        routes,
      });
      assert.equal(codeOf(await agent.call('t', { a })), expected);
      await page.waitForURL('**/done');
    }
  });

  test('polling and analytics neither hold up nor fail a call', async (t) => {
    const other = await recordingSite(t, { '/collect': () => {} });
    const routes = {
      '/send': slowly(300, echo),
      '/hang': () => {},
      '/broken': json({}, 500),
      '/status': json({}),
    };
    const setUp = `setInterval(() => fetch('/broken').then(() => {}), 40); fetch('/hang').then(() => {}); setTimeout(() => fetch('/hang', { method: 'POST' }).then(() => {}), 300);`;
    const noise = `navigator.sendBeacon('/broken'); fetch('/broken', { method: 'POST' }); fetch('/hang', { method: 'POST', keepalive: true }).then(() => {});
    fetch('${other.url}/collect', { method: 'POST', mode: 'no-cors', body: form.a.value }); fetch('${other.url}/missing').catch(() => {});`;
    const poll = `(function poll() { setTimeout(() => fetch('/status?' + Date.now()).then(poll), 50) })()`;
    const { agent } = await openMarkup(
      t,
      scripted(`${noise} out.textContent = await (await ${POST}).json(); ${poll}`, {
        setUp,
        attributes: `${READS} timeout="10"`,
      }),
      { routes },
    );
    assert.deepEqual(await agent.call('t', { a: 'mug' }), { ok: true, result: { text: 'Got mug' } });
  });

  const HTMX = ['htmx.org/dist/htmx.js', 'htmx4/dist/htmx.js'];
  const TURBO = '@hotwired/turbo/dist/turbo.es2017-umd.js';
  const NOTHING_SENT = {
    'onclick="return false"': [button('<a href="/send" onclick="return false">Go</a>'), 'unconfirmed'],
    'a dismissed confirm()': [
      formTool(FIELD, 'autosubmit', `onsubmit="return confirm('Sure?')"`),
      'unconfirmed',
    ],
    'a dismissed hx-confirm': [
      button('<button hx-post="/send" hx-confirm="Sure?">Go</button>'),
      'unconfirmed',
      HTMX[0],
    ],
    'a dismissed data-turbo-confirm': [
      button('<a href="/send" data-turbo-method="delete" data-turbo-confirm="Sure?">Go</a>'),
      'unconfirmed',
      TURBO,
    ],
    'a listener that throws': [button('<button onclick="missing()">Go</button>'), 'failed'],
    'an async listener that throws': [scripted('await 0; missing()', { attributes: 'autosubmit' }), 'failed'],
  };
  for (const [cause, [markup, code, library]] of Object.entries(NOTHING_SENT)) {
    test(`${cause} is ${code}`, async (t) => {
      const { agent, received } = await openMarkup(t, markup, library && withLibrary(library));
      assert.deepEqual([codeOf(await agent.call('t')), received], [code, []]);
    });
  }

  const LIBRARY_FAILURES = {
    'htmx 2, on the form': [formTool(FIELD, 'autosubmit', 'hx-post="/send"'), HTMX[0]],
    'htmx 4, on the form': [formTool(FIELD, 'autosubmit', 'hx-post="/send" hx-target="#out"'), HTMX[1]],
    'hx-post on the button': [
      formTool('<input name="a"><button hx-post="/send">Go</button>', 'autosubmit'),
      HTMX[0],
    ],
    'a data-turbo-method link': [button('<a href="/send" data-turbo-method="post">Go</a>'), TURBO],
  };
  for (const [kind, [markup, library]] of Object.entries(LIBRARY_FAILURES)) {
    for (const [failure, route, code] of [
      ['a 500', slowly(200, json({}, 500)), 'http_error'],
      ['a dropped connection', (_, response) => response.destroy(), 'failed'],
    ]) {
      test(`${failure} through ${kind} is ${code}`, async (t) => {
        const { head, routes } = withLibrary(library);
        const { agent } = await openMarkup(t, markup, { head, routes: { ...routes, '/send': route } });
        assert.equal(codeOf(await agent.call('t')), code);
      });
    }
  }

  test('a router that takes the navigation over keeps the call on this page', async (t) => {
    const router = `<script>navigation.addEventListener('navigate', (event) => event.intercept({
    handler: async () => { out.textContent = await (await fetch('/send?a=routed')).json() } }))</script>`;
    const { agent } = await openMarkup(t, button('<a href="/next">Next</a>', 'result-from="#out"') + router, {
      routes: { '/send': slowly(200, echo) },
    });
    assert.deepEqual(await agent.call('t'), { ok: true, result: { text: 'Got routed' } });
  });
});
