// What an answering page or an endpoint must show for a call to be `ok`.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { answer, codeOf, formTool, json, openMarkup, redirect } from '../../support/markup-site.js';
import { DROP_IN } from '../../support/server.js';

const FIELDS = '<input name="a"><input name="user[email]"><button>Go</button>';
const OUT = 'autosubmit result-from="#out"';
const ERRORS = `${OUT} error-from=".error"`;
const form = (inside) => `<form method="post" action="/send">${inside}</form>`;

/** Posts to a server that answers with `route`, and gives the reply. */
async function replyTo(t, route, attributes = OUT, routes = {}) {
  const { agent } = await openMarkup(t, formTool(FIELDS, attributes), {
    routes: { '/send': route, ...routes },
  });
  return agent.call('t', { a: 'x' });
}

test('an alert and a field marked invalid are a failure that passes the alert on', async (t) => {
  const { error } = await replyTo(
    t,
    answer(`<p role="alert">Out of stock</p>${form('<input name="a" aria-invalid="true">')}<p id="out"></p>`),
  );
  assert.deepEqual([error.code, error.details, error.issues[0].path], ['failed', 'Out of stock', 'a']);
});

test('a POST that comes back with its result unchanged is unconfirmed, with what the page says', async (t) => {
  const { error } = await replyTo(
    t,
    answer(`<p>Out of stock</p>${form('<input name="a">')}<p id="out"></p>`),
  );
  assert.deepEqual(
    [error.code, error.details],
    ['unconfirmed', { title: 'Test', messages: [], text: 'Out of stock' }],
  );
  assert.match(error.message, /not repeat it blindly/);
});

test('a redirect to a sign-in page is a failure, even where its layout has the region', async (t) => {
  const routes = {
    '/gate': answer(`<p id="out">Hello</p>${form('<input name="user"><input type="password">')}`),
  };
  const { error } = await replyTo(t, redirect('/gate', 302), OUT, routes);
  assert.equal(error.code, 'failed');
  assert.match(error.message, /must sign in/);
});

test('a sign-in box that the layout always has, and a newsletter box, are no sign-in page', async (t) => {
  const boxes =
    form('<input name="user"><input type="password">') +
    form('<input type="email"><button>Subscribe</button>');
  const routes = { '/send': redirect('/done'), '/done': answer(`${boxes}<p id="out">Thanks</p>`) };
  const { agent } = await openMarkup(t, boxes + formTool(FIELDS), { routes });
  assert.equal((await agent.call('t')).result.text, 'Thanks');
});

for (const [status, attributes] of [
  [500, 'autosubmit'],
  [422, 'autosubmit error-from=".error"'],
]) {
  test(`a ${status} is http_error with ${attributes}`, async (t) => {
    const { error } = await replyTo(t, answer('<h1>No</h1>', status), attributes);
    assert.deepEqual([error.code, error.details], ['http_error', '# No']);
  });
}

for (const attribute of ['result-from', 'success-from']) {
  test(`${attribute} under a hidden parent is unconfirmed`, async (t) => {
    const reply = await replyTo(
      t,
      answer('<div style="display:none"><p id="out">Thank you</p></div>'),
      `autosubmit ${attribute}="#out"`,
    );
    assert.equal(codeOf(reply), 'unconfirmed');
  });
}

test('success-from vouches for a result that reads as before', async (t) => {
  assert.deepEqual(
    await replyTo(t, answer('<p id="out"></p><p class="saved">Saved</p>'), `${OUT} success-from=".saved"`),
    { ok: true, result: { text: '' } },
  );
});

for (const [when, script] of [
  ['at once', 'refuse()'],
  ['from a timer', 'setTimeout(refuse, 200)'],
  ['after a request', 'fetch("/check").then(refuse)'],
]) {
  test(`a page whose script changes its message ${when} is judged as rendered`, async (t) => {
    const page = answer(
      `<p id="out">Done</p><script>const refuse = () => out.textContent = 'Refused'; ${script}</script>`,
    );
    const reply = await replyTo(t, page, OUT, {
      '/check': (_, response) => setTimeout(() => response.end(), 700),
    });
    assert.equal(reply.result.text, 'Refused');
  });
}

test("an error that the answering page's own style sheet hides, or a faded toast holds, is none", async (t) => {
  const page = `<style>.error { display: none } .toast { opacity: 0 } .toast .error { display: block }</style>
    <p class="error">Fix the input</p><div class="toast"><p class="error">Failed</p></div><p id="out">Placed</p>`;
  assert.deepEqual(await replyTo(t, answer(page), ERRORS), { ok: true, result: { text: 'Placed' } });
});

test('a question in answer to a delete is unconfirmed, with that text', async (t) => {
  const { error } = await replyTo(t, answer(`<h1>Are you sure?</h1>${form('<button>Yes</button>')}`));
  assert.equal(error.code, 'unconfirmed');
  assert.match(error.details.text, /Are you sure\?/);
});

const NEEDED = 'This field is required.';
const LAYOUTS = {
  "Django's paragraphs": `<ul class="errorlist nonfield"><li>Try again</li></ul><p><input name="a"></p><ul class="errorlist"><li>${NEEDED}</li></ul><p><label>Email</label><input name="user[email]"></p>`,
  "Django's admin": `<div><input name="a"></div><div class="form-row errors"><ul class="errorlist"><li>${NEEDED}</li></ul><div><input name="user[email]"></div></div>`,
  'a flat form': `<input name="user[email]"><span class="errorlist">${NEEDED}</span><input name="a">`,
  'a summary that a field refers to': `<p class="errorlist" id="e">${NEEDED}</p><input name="a"><input name="user[email]" aria-invalid="true" aria-describedby="e">`,
};
for (const [layout, markup] of Object.entries(LAYOUTS)) {
  test(`a message beside a field is listed under the field's name, in ${layout}`, async (t) => {
    for (const attributes of [`${OUT} error-from=".errorlist"`, 'autosubmit']) {
      const { error } = await replyTo(t, answer(form(markup)), attributes);
      assert.deepEqual([error.code, error.issues], ['failed', [{ path: 'user_email', message: NEEDED }]]);
    }
  });
}

const endpoint = (attributes = 'method="post" autosubmit') =>
  `<webmcp-tool name="t" description="Test." src="/api" ${attributes}></webmcp-tool>`;

test('an endpoint that is sent to a page that asks only for an email is not ok', async (t) => {
  const routes = {
    '/api': redirect('/welcome', 302),
    '/welcome': answer(form('<input type="email"><button>Continue</button>')),
  };
  const { agent } = await openMarkup(t, endpoint(), { routes });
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
    const { agent, received } = await openMarkup(t, endpoint(), {
      head: DROP_IN + markup,
      routes: { '/api': json({}) },
    });
    await agent.call('t');
    assert.equal(received[0].headers[header], 't0ken');
  });
}

test('an endpoint asks for JSON first, with no */* that Rails would take for a browser', async (t) => {
  const { agent, received } = await openMarkup(t, endpoint(''), { routes: { '/api': json({}) } });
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
  const { agent } = await openMarkup(t, endpoint(''), { routes: { '/api': endless } });
  assert.equal(codeOf(await agent.call('t')), 'too_large');
  await closed;
});

test("a handler's MCP error is a failure", async (t) => {
  const script = `<webmcp-tool id="t" name="t" description="Test."></webmcp-tool>
    <script>t.execute = () => ({ content: [{ type: 'text', text: 'Sold out' }], isError: true })</script>`;
  const { agent } = await openMarkup(t, script);
  assert.deepEqual(await agent.call('t'), { ok: false, error: { code: 'failed', message: 'Sold out' } });
});
