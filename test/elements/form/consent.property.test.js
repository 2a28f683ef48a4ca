import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { answer, json, openMarkup, slowly } from '../../support/markup-site.js';
import { until } from '../../support/until.js';

/** Runs in the page: draws a form with these habits. `work` lists its timers and requests. */
function draw({ rewrite, savesOnChange, submitsLate, fetchesOptions, byScript }) {
  document.querySelector('main').innerHTML =
    `<webmcp-tool name="t" description="Test." consequential><form method="post" action="/send">
    <select name="country"><option>KR<option>JP</select><select name="city"><option>Seoul</select><input name="note" value="old"><button>Go</button></form></webmcp-tool>`;
  const [form] = document.forms;
  const work = (window.work = []);
  const post = (path) =>
    work.push(fetch(path, { method: 'POST', body: new URLSearchParams(new FormData(form)) }));
  const shout = () => void (form.note.value = form.note.value.toUpperCase());
  if (rewrite) (rewrite === 'input' ? form.note : form).addEventListener(rewrite, shout);
  if (savesOnChange)
    form.note.addEventListener('change', () =>
      work.push(fetch('/save', { method: 'POST', body: new URLSearchParams({ note: form.note.value }) })),
    );
  if (submitsLate)
    form.addEventListener('input', () =>
      work.push(new Promise((done) => setTimeout(() => done(form.requestSubmit()), submitsLate))),
    );
  if (fetchesOptions)
    form.country.onchange = async () =>
      form.city.replaceChildren(new Option(await (await fetch(`/city?of=${form.country.value}`)).json()));
  if (byScript) form.addEventListener('submit', (event) => (event.preventDefault(), post('/send')));
}

/** Runs in the page: the values that the open dialog shows. */
function shownValues() {
  const dialog = document.querySelector('webmcp-confirm')?.shadowRoot.querySelector('dialog');
  return (
    dialog &&
    Object.fromEntries(
      [...dialog.querySelectorAll('dl > div')].map(({ children: [name, value] }) => [
        name.textContent.toLowerCase(),
        value.textContent,
      ]),
    )
  );
}

const habits = fc.record({
  rewrite: fc.constantFrom(undefined, 'input', 'submit'),
  savesOnChange: fc.boolean(),
  submitsLate: fc.constantFrom(0, 30, 1200),
  fetchesOptions: fc.boolean(),
  byScript: fc.boolean(),
});
const input = fc.record(
  { country: fc.constant('JP'), note: fc.constantFrom('new', 'NEW') },
  { requiredKeys: [] },
);
const answers = fc.constantFrom([true, true, true], [true, true, true], [true, false], [false]);

/** Makes random calls on a page of its own, checks each, and returns the ways in which they ended. */
async function checkRandomCalls(t, seed) {
  const routes = {
    '/send': answer('', 204),
    '/save': answer('', 204),
    '/city': slowly(30, (request, response, fields) =>
      json(fields.get('of') === 'JP' ? '"Tokyo"' : '"Seoul"')(request, response),
    ),
  };
  const { page, agent, received } = await openMarkup(t, '<main></main>', { routes });
  const codes = new Set();

  async function play(drawn, given, willAccept) {
    await page.reload();
    await page.evaluate(draw, drawn);
    received.length = 0;
    const accepted = [];
    let reply;
    void agent.call('t', given).then((answered) => (reply = answered));
    for (const accepts of willAccept) {
      const shown = await until(async () => reply ?? (await page.evaluate(shownValues)));
      if (shown === reply) break;
      if (accepts) accepted.push(shown);
      await (accepts ? agent.accept() : agent.decline());
    }
    await until(() => reply);
    await page.evaluate(async () => {
      for (const pending of work) await pending.catch(() => {});
      await fetch('/favicon.ico');
    });

    const [sends, saves] = ['/send', '/save'].map((path) =>
      received.filter(({ url }) => url === path).map(({ fields }) => fields),
    );
    assert.deepEqual(sends, reply.ok ? [accepted.at(-1)] : []);
    assert.ok(saves.length <= Math.min(1, accepted.length), 'saved without consent, or twice');
    for (const { note } of saves) assert.equal(note, accepted[0].note);
    if (saves.length) assert.doesNotMatch(reply.error?.message ?? '', /Nothing ran/);
    codes.add(reply.ok ? `ok after ${accepted.length}` : reply.error.code);
  }

  await fc.assert(fc.asyncProperty(habits, input, answers, play), { seed, numRuns: 7, endOnFailure: true });
  return [...codes];
}

test('on any page, each request that the server gets was accepted, holds what was shown, and came once', async (t) => {
  const codes = new Set((await Promise.all([11, 12, 13].map((seed) => checkRandomCalls(t, seed)))).flat());
  for (const code of ['ok after 1', 'ok after 2', 'declined', 'invalid_input'])
    assert.ok(codes.has(code), `no call ended in ${code}`);
});
