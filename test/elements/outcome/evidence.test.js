// What an answering page or an endpoint must show for a call to be `ok`.
import assert from 'node:assert/strict';
import { SIDE_BY_SIDE } from '../../support/side-by-side.js';
import { describe, test } from 'node:test';
import { answer, codeOf, formTool, openMarkup, redirect } from '../../support/markup-site.js';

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

describe('the evidence on an answering page', SIDE_BY_SIDE, () => {
  test('an alert and a field marked invalid are a failure that passes the alert on', async (t) => {
    const { error } = await replyTo(
      t,
      answer(
        `<p role="alert">Out of stock</p>${form('<input name="a" aria-invalid="true">')}<p id="out"></p>`,
      ),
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

  test('an error that shows only beside its invalid field reaches the agent and the person', async (t) => {
    const style =
      '<style>.invalid-feedback{display:none}.is-invalid~.invalid-feedback{display:block}</style>';
    const rendered = `<div><input name="a" class="is-invalid"><small>Help</small><span class="invalid-feedback">Taken</span></div><p id="out">Empty</p>`;
    const { page, agent } = await openMarkup(t, formTool(FIELDS, `${OUT} error-from=".invalid-feedback"`), {
      routes: { '/send': answer(style + rendered) },
    });
    assert.equal((await agent.call('t', { a: 'x' })).error?.details, 'Taken');
    assert.match(await page.innerText('body'), /Taken/);
  });
});
