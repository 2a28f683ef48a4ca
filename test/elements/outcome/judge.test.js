// Pages that look as if a call had worked when it has not, and the other way round.
import assert from 'node:assert/strict';
import { SIDE_BY_SIDE } from '../../support/side-by-side.js';
import { describe, test } from 'node:test';
import {
  answer,
  codeOf,
  formTool,
  json,
  openMarkup,
  redirect,
  withLibrary,
} from '../../support/markup-site.js';
import { openWidget } from '../../support/widgets.js';

const FIELD = '<input name="a"><button>Go</button>';
const listening = (listener) =>
  `<script>const form = document.forms[0];
  form.onsubmit = async (event) => { event.preventDefault(); ${listener} }</script>`;

describe('misleading signs', SIDE_BY_SIDE, () => {
  test('"Please wait" is no result while a request that cannot be followed is under way', async (t) => {
    const listener = `out.textContent = 'Please wait';
    await out.animate({ opacity: [1, 0.5] }, 100).finished;
    await fetch('/elsewhere', { method: 'POST' })`;
    const { agent } = await openMarkup(t, formTool(FIELD) + listening(listener), {
      routes: { '/elsewhere': json({}, 500) },
    });
    assert.equal(codeOf(await agent.call('t', { a: 'x' })), 'unconfirmed');
  });

  test('the sign of success of one call does not vouch for the next', async (t) => {
    const listener = `const answer = await fetch('/send', { method: 'POST', body: new URLSearchParams(new FormData(form)) });
    if (await answer.json()) saved.hidden = false`;
    const markup = `${formTool(FIELD, 'autosubmit success-from="#saved"')}<p id="saved" hidden>Saved</p>`;
    const { agent } = await openMarkup(t, markup + listening(listener), {
      routes: { '/send': (request, response, fields) => json(fields.get('a') === 'free')(request, response) },
    });
    assert.equal(codeOf(await agent.call('t', { a: 'free' })), 'ok');
    assert.equal(codeOf(await agent.call('t', { a: 'taken' })), 'unconfirmed');
  });

  test('a page of errors that Turbo drops is not a success', async (t) => {
    const turbo = withLibrary('@hotwired/turbo/dist/turbo.es2017-umd.js');
    const { agent } = await openMarkup(t, formTool(FIELD, 'autosubmit'), {
      head: turbo.head,
      routes: { ...turbo.routes, '/send': answer('<p role="alert">That name is taken</p>') },
    });
    assert.equal(codeOf(await agent.call('t', { a: 'x' })), 'unconfirmed');
  });

  test('a receipt that offers an account is not a sign-in page', async (t) => {
    const offer =
      '<form method="post"><input type="password" name="p"><button>Create an account</button></form>';
    const { agent } = await openMarkup(t, formTool(FIELD), {
      routes: { '/send': redirect('/receipt'), '/receipt': answer(`<p id="out">Order 7</p>${offer}`) },
    });
    assert.equal((await agent.call('t', { a: 'x' })).result?.text, 'Order 7');
  });

  test("a refused call gives an editor's draft back with its formatting", async (t) => {
    const draft = '<div>Keep <strong>this</strong></div>';
    const { agent, page } = await openWidget(t, {
      files: ['trix/dist/trix.umd.js'],
      controls: `<input type="hidden" id="body" name="body" value="${draft}"><trix-editor input="body"></trix-editor>`,
      setUp: `while (!form.querySelector('trix-editor').editor) await new Promise(requestAnimationFrame);
      form.onsubmit = (event) => {
        event.preventDefault();
        fetch('/send', { method: 'POST', body: new URLSearchParams(new FormData(form)) });
      }`,
      routes: { '/send': json({}, 500) },
    });
    assert.equal(codeOf(await agent.call('t', { body: 'Other text' })), 'http_error');
    await page.waitForFunction((html) => document.getElementById('body').value === html, draft);
  });

  test('JSON that refuses with status 200 is a failure', async (t) => {
    const listener = `await (await fetch('/send', { method: 'POST', body: new URLSearchParams(new FormData(form)) })).json()`;
    const { agent } = await openMarkup(t, formTool(FIELD, 'autosubmit') + listening(listener), {
      routes: {
        '/send': (request, response, fields) =>
          json({ success: fields.get('a') === 'free', data: 'Checked the name' })(request, response),
      },
    });
    const { error } = await agent.call('t', { a: 'taken' });
    assert.equal(error?.code, 'failed');
    assert.match(error.details, /Checked the name/);
    assert.equal(codeOf(await agent.call('t', { a: 'free' })), 'ok');
  });

  for (const status of [200, 422]) {
    test(`a secret in the JSON of a refusal with status ${status} is hidden`, async (t) => {
      const listener = `await (await fetch('/send', { method: 'POST', body: new URLSearchParams(new FormData(form)) })).json()`;
      const body = { success: false, message: 'That name is taken', access_token: 'k3J9x7Qw2Lm5Zp8R' };
      const { agent } = await openMarkup(t, formTool(FIELD, 'autosubmit') + listening(listener), {
        routes: { '/send': json(body, status) },
      });
      const { error } = await agent.call('t', { a: 'x' });
      assert.deepEqual(JSON.parse(error.details), { ...body, access_token: '[hidden]' });
    });
  }
});
