// The page's script handles the action and sends nothing. The cases with requests are in scripted-action.test.js.
import { assert } from '@open-wc/testing/pure';
import { call } from '../../support/in-page-agent.js';
import { formTool, show } from '../../support/in-page-markup.js';

const GO = '<button>Go</button>';
const READS = 'autosubmit result-from="#out"';
const pathsOf = (reply) => reply.error?.issues?.map(({ path }) => path);
const postingTool = (controls, attributes, form = '') =>
  formTool(controls, attributes, `${form} method="post"`);
const button = (markup) =>
  `<webmcp-tool name="t" description="Test." autosubmit>${markup}</webmcp-tool><p id="out"></p>`;

for (const [kind, listener, input] of [
  ['Bootstrap', 'if (!checkValidity()) event.preventDefault()', { a: 'x', terms: false }],
  ['jQuery Validation', "a.ariaInvalid = 'true'; return false", { a: 'x', terms: true }],
]) {
  it(`a form that ${kind} holds back is a failure that names the field`, async () => {
    const controls = `<input name="a"><input type="checkbox" name="terms" required>${GO}`;
    await show(postingTool(controls, 'autosubmit', `novalidate onsubmit="${listener}"`));
    assert.deepEqual(pathsOf(await call('t', input)), [input.terms ? 'a' : 'terms']);
  });
}

it('a listener that sends the form and then resets it is a success', async () => {
  const listener = 'novalidate onsubmit="reset(); return false"';
  await show(postingTool(`<input name="a" required>${GO}`, 'autosubmit', listener));
  assert.deepEqual(await call('t', { a: 'x' }), { ok: true });
});

it('a button whose own listener sends the form and then resets it is a success', async () => {
  const controls = '<input name="a" required><button onclick="form.reset(); return false">Go</button>';
  await show(postingTool(controls, 'autosubmit'));
  assert.deepEqual(await call('t', { a: 'x' }), { ok: true });
});

it('action="javascript:…" leaves the outcome to the page', async () => {
  const form = `action="javascript:void 0" onsubmit="out.textContent = 'Done'"`;
  await show(postingTool(GO, READS, form));
  assert.deepEqual(await call('t', {}), { ok: true, result: { text: 'Done' } });
});

for (const [effect, markup] of Object.entries({
  'opens a popover': '<button popovertarget="tips">Tips</button><p id="tips" popover>Tips</p>',
  'toggles a class': `<button onclick="document.documentElement.classList.toggle('dark')">Theme</button>`,
  'moves to a fragment': '<a href="#out">Down</a>',
})) {
  it(`a button that only ${effect} is ok`, async () => {
    await show(button(markup));
    assert.deepEqual(await call('t'), { ok: true });
  });
}

it('method=dialog closes the dialog and goes nowhere', async () => {
  const box = await show(
    `<dialog open>${formTool('<button value="yes">OK</button>', 'autosubmit', 'method="dialog"')}</dialog>`,
  );
  assert.deepEqual(await call('t'), { ok: true });
  assert.strictEqual(box.firstChild.returnValue, 'yes');
});

it('fetch and the timers are the page’s own again after a call', async () => {
  const methods = () => [fetch, setTimeout, XMLHttpRequest.prototype.send];
  const own = methods();
  await show(formTool(`<input name="a">${GO}`, READS, `onsubmit="out.textContent = 'Done'; return false"`));
  assert.strictEqual((await call('t')).result.text, 'Done');
  assert.sameOrderedMembers(methods(), own);
});
