import { expect, fixture } from '@open-wc/testing';
import { call } from '../../support/in-page-agent.js';
import { offer, shown } from '../../support/in-page-ui.js';

describe('consent', () => {
  let runs;
  beforeEach(() => {
    runs = 0;
    const inputSchema = { type: 'object', properties: { zip: { type: 'string' } } };
    return offer('ship', { inputSchema, execute: () => ++runs });
  });

  it('a gate set up through its properties shows a modal alertdialog, with Decline focused', async () => {
    const gate = await fixture('<webmcp-confirm></webmcp-confirm>');
    Object.assign(gate, { tool: 'ship', message: 'Ship to {zip}?', accept: 'Ship' });
    await gate.updateComplete;
    const reply = call('ship', { zip: '04524' });
    const dialog = await shown('dialog:modal[role=alertdialog]');
    expect(dialog.querySelector('[part=message]').textContent).to.equal('Ship to 04524?');
    expect(dialog.querySelector('[part=accept]').textContent).to.equal('Ship');
    expect(gate.shadowRoot.activeElement.getAttribute('part')).to.equal('decline');
    (await shown('[part=accept][aria-disabled=false]')).click();
    dialog.close('accept');
    expect((await reply).error.code).to.equal('declined');
    expect(runs).to.equal(0);
  });

  it('an unanswered dialog times out', async () => {
    await fixture('<webmcp-confirm tool="ship" timeout="0.1"></webmcp-confirm>');
    expect((await call('ship')).error.code).to.equal('timeout');
    expect(runs).to.equal(0);
  });
});
