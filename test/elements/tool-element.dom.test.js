import { expect } from '@open-wc/testing/pure';
import { call, toolNames, until, whenTool, whenToolsAre } from '../support/in-page-agent.js';
import { show } from '../support/in-page-markup.js';

async function scripted(markup, execute = (input) => input) {
  return Object.assign((await show(markup)).firstChild, { execute });
}

describe('<webmcp-tool> with a script', () => {
  it('waits unregistered until it has execute', async () => {
    const tool = (await show('<webmcp-tool name="late" description="Comes late."></webmcp-tool>')).firstChild;
    expect(await toolNames()).not.to.include('late');
    tool.execute = () => 7;
    expect(await call('late')).to.deep.equal({ ok: true, result: 7 });
    expect(tool.matches(':state(registered)')).to.equal(true);
  });

  it('validates against its params and applies their defaults', async () => {
    await scripted(`<webmcp-tool name="order" description="Order.">
      <webmcp-param name="size" options="S, M" required></webmcp-param>
      <webmcp-param name="qty" type="integer" min="1" max="9" default="2"></webmcp-param>
      <webmcp-param name="zip" pattern="\\d{5}"></webmcp-param>
    </webmcp-tool>`);
    expect(await call('order', { size: 'M' })).to.deep.equal({ ok: true, result: { size: 'M', qty: 2 } });
    const { error } = await call('order', { size: 'XL', qty: 10, zip: '123456' });
    expect(error.issues.map(({ path }) => path)).to.deep.equal(['size', 'qty', 'zip']);
  });

  it('takes its schema from a JSON script, or from the property', async () => {
    const tool = await scripted(`<webmcp-tool name="json" description="Echo.">
      <script type="application/json">{"type":"object","properties":{"a":{"type":"number"}}}</script></webmcp-tool>`);
    expect((await call('json', { a: '2' })).result).to.deep.equal({ a: 2 });
    tool.inputSchema = { type: 'object', properties: { a: { type: 'string' } } };
    await tool.updateComplete;
    expect((await call('json', { a: 2 })).result).to.deep.equal({ a: '2' });
  });

  it('follows disabled, its name and its connection', async () => {
    const tool = await scripted('<webmcp-tool name="first" description="Echo."></webmcp-tool>');
    await whenTool('first');
    tool.disabled = true;
    await whenToolsAre();
    expect(tool.matches(':state(registered)')).to.equal(false);
    tool.removeAttribute('disabled');
    tool.name = 'second';
    await whenTool('second');
    tool.remove();
    await whenToolsAre();
  });

  it('sends events that bubble, and does not run when webmcp-call is cancelled', async () => {
    let runs = 0;
    const tool = await scripted(
      '<webmcp-tool name="heard" description="Count."></webmcp-tool>',
      () => ++runs,
    );
    const heard = [];
    for (const type of ['webmcp-call', 'webmcp-result', 'webmcp-error'])
      tool.parentNode.addEventListener(type, ({ detail }) =>
        heard.push([type, detail.result ?? detail.error?.code]),
      );
    await call('heard');
    tool.addEventListener('webmcp-call', (event) => event.preventDefault());
    await call('heard');
    expect(runs).to.equal(1);
    expect(heard).to.deep.equal([
      ['webmcp-call', undefined],
      ['webmcp-result', 1],
      ['webmcp-call', undefined],
      ['webmcp-error', 'declined'],
    ]);
  });

  it('finishes a running call after it is removed', async () => {
    let finish;
    const tool = await scripted(
      '<webmcp-tool name="slow" description="Wait."></webmcp-tool>',
      () => new Promise((resolve) => (finish = resolve)),
    );
    const replied = new Promise((resolve) =>
      document.addEventListener('webmcp-result', resolve, { once: true }),
    );
    call('slow').catch(() => {});
    await until(() => tool.matches(':state(running)'));
    tool.remove();
    await whenToolsAre();
    finish('done');
    expect((await replied).detail.result).to.equal('done');
    expect(tool.matches(':state(running)')).to.equal(false);
  });
});
