import { call } from '../../support/in-page-agent.js';
import { expect, fixture, waitUntil } from '@open-wc/testing';
import '../../../dist/elements/src/index.js';
import { register } from '../../../dist/runtime/src/index.js';

async function inShadow(element, selector) {
  await waitUntil(() => element.shadowRoot.querySelector(selector), `no ${selector}`, { timeout: 10_000 });
  return element.shadowRoot.querySelector(selector);
}

describe('consent', () => {
  let offered;
  let runs;
  beforeEach(() => {
    runs = 0;
    offered = new AbortController();
    const inputSchema = { type: 'object', properties: { zip: { type: 'string' } } };
    return register(
      { name: 'ship', description: 'Ship the cart.', inputSchema, execute: () => ++runs },
      offered,
    );
  });
  afterEach(() => offered.abort());

  it('a gate set up through its properties shows a modal alertdialog, with Decline focused', async () => {
    const gate = await fixture('<webmcp-confirm></webmcp-confirm>');
    Object.assign(gate, { tool: 'ship', message: 'Ship to {zip}?', accept: 'Ship' });
    await gate.updateComplete;
    const reply = call('ship', { zip: '04524' });
    const dialog = await inShadow(gate, 'dialog:modal[role=alertdialog]');
    expect(dialog.querySelector('[part=message]').textContent).to.equal('Ship to 04524?');
    expect(dialog.querySelector('[part=accept]').textContent).to.equal('Ship');
    expect(gate.shadowRoot.activeElement.getAttribute('part')).to.equal('decline');
    (await inShadow(gate, '[part=accept][aria-disabled=false]')).click();
    dialog.close('accept');
    expect((await reply).error.code).to.equal('declined');
    expect(runs).to.equal(0);
  });

  it('an unanswered dialog times out', async () => {
    await fixture('<webmcp-confirm tool="ship" timeout="0.1"></webmcp-confirm>');
    expect((await call('ship')).error.code).to.equal('timeout');
    expect(runs).to.equal(0);
  });

  it('a panel that was moved goes on listing tools and calls', async () => {
    const holder = await fixture('<div><webmcp-panel></webmcp-panel></div>');
    const panel = holder.firstElementChild;
    expect((await inShadow(panel, '[part=tools]')).textContent).to.contain('Ship the cart.');
    holder.append(panel);
    await call('ship');
    expect((await inShadow(panel, '[part=calls] .done')).textContent).to.equal('Done');
  });
});
