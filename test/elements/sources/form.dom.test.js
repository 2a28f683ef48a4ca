import { expect, fixture } from '@open-wc/testing';
import { call, whenTool } from '../../support/in-page-agent.js';
import '../../../dist/elements/src/index.js';

/** A tool whose listener answers with what the form would send. */
async function echoTool(name, controls) {
  const tool = await fixture(
    `<webmcp-tool name="${name}" description="Echo." autosubmit><form>${controls}</form></webmcp-tool>`,
  );
  const form = tool.querySelector('form');
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    event.respondWith(Object.fromEntries(new FormData(form)));
  });
  return form;
}

describe('<webmcp-tool> with a form', () => {
  it('fills in the form and submits it through its listeners', async () => {
    await echoTool(
      'fill',
      '<input name="n" type="number" step="0.01"><select name="s"><option>a<option>b</select><input type="checkbox" name="c">',
    );
    expect((await call('fill', { n: 12345.67, s: 'b', c: true })).result).to.deep.equal({
      n: '12345.67',
      s: 'b',
      c: 'on',
    });
  });

  it("lists every fault at once, before the page's listeners see a bad value", async () => {
    const form = await echoTool(
      'strict',
      '<input name="n" type="number" max="9"><input name="p" pattern="a+"><input name="e" type="email">',
    );
    let heard = 0;
    form.addEventListener('input', () => heard++);
    const { error } = await call('strict', { n: 10, p: 'b', e: 'kim' });
    expect([error.issues.map(({ path }) => path), heard]).to.deep.equal([['n', 'p', 'e'], 0]);
  });

  it('leaves an empty required field to the page under novalidate', async () => {
    const form = await echoTool('loose', '<input name="e" type="email" required>');
    form.noValidate = true;
    expect((await call('loose', { e: '' })).result).to.deep.equal({ e: '' });
  });

  it('keeps a password secret after "show password"', async () => {
    const form = await echoTool('login', '<input name="user"><input name="p" type="password">');
    await whenTool('login');
    Object.assign(form.p, { type: 'text', value: 'hunter2' });
    expect((await call('login', { p: 'guess' })).error.code).to.equal('invalid_input');
    expect((await call('login', { user: 'kim' })).result).to.deep.equal({ user: 'kim', p: '[hidden]' });
  });
});
