import { expect, fixture } from '@open-wc/testing';
import { offer, shown, textOf, textsOf } from '../../../support/in-page-ui.js';
import { BOOK_SEAT as book_seat } from '../../../support/sample-tools.js';

const INSPECTOR = '<webmcp-panel inspect open></webmcp-panel>';

const field = async (name) => (await shown('.field label', name)).control;
const raw = () => shown('[aria-label="Raw JSON"]');
const status = () => textsOf('.tool [role=status]')[0];

async function press(text) {
  (await shown('button', text)).click();
}

async function type(control, value) {
  control.value = value;
  control.dispatchEvent(new Event('input', { bubbles: true }));
  await control.closest('menupan-tool-form').updateComplete;
}

async function callTool() {
  await press('Call tool');
  return JSON.parse((await shown('.reply')).textContent);
}

async function inspect(tools, markup = '') {
  for (const [name, tool] of Object.entries(tools)) await offer(name, tool);
  return (await fixture(`<div>${markup}${INSPECTOR}</div>`)).lastElementChild;
}

describe('a tool in the inspector', () => {
  it('keeps its fields and its raw JSON in step, and lets bad input reach the validator', async () => {
    await inspect({ book_seat });
    const typed = { flight: '007', seat_class: '"business"', bags: '1.', meals: '["veg"]' };
    for (const [name, text] of Object.entries(typed)) await type(await field(name), text);
    expect((await field('bags')).value).to.equal('1.');
    await type(await field('bags'), '1.5');
    expect(JSON.parse((await raw()).value)).to.deep.equal({
      flight: '007',
      seat_class: 'business',
      bags: 1.5,
      meals: ['veg'],
    });
    await type(await raw(), '{"flight":"OZ1","seat_class":"economy","bagz":2}');
    expect([(await field('flight')).value, (await field('bags')).value]).to.deep.equal(['OZ1', '']);
    const { error } = await callTool();
    expect([error.code, error.issues[0].path]).to.deep.equal(['invalid_input', 'bagz']);
  });

  it('drops the verdict once the input is edited, and keeps broken JSON until it is given up', async () => {
    await inspect({ book_seat });
    await callTool();
    const flight = await field('flight');
    await type(flight, 'OZ1');
    expect(status()).to.equal('The reply below is for the earlier input.');
    await type(await raw(), '{"flight":');
    expect(textsOf('[role=alert]')[0]).to.contain('not a JSON object');
    expect([status(), textsOf('.reply'), flight.matches(':disabled')]).to.deep.equal(['', [], true]);
    await press('Go back to the last valid input');
    await shown('.fields:enabled');
    expect(JSON.parse((await raw()).value).flight).to.equal('OZ1');
  });

  it('keeps the input that its reply was for while another tool is open', async () => {
    await inspect({ book_seat, other: { execute: () => ({ flight: 'OZ1' }) } });
    await callTool();
    await press('other');
    await shown('.tool', 'Does other.');
    await callTool();
    await press('book_seat');
    expect((await field('flight')).value).to.equal('KE901');
    expect(status()).to.match(/^ok /);
  });

  it('guesses its first input from an earlier result, and gives two lists different values', async () => {
    const airport = { enum: ['ICN', 'CJU'] };
    const properties = { from: airport, to: airport, flightId: { type: 'string' } };
    await inspect({
      find: { execute: () => ({ flights: [{ id: 'KE901' }] }) },
      hold: { inputSchema: { type: 'object', properties, required: Object.keys(properties) } },
    });
    await callTool();
    await press('hold');
    await field('flightId');
    expect((await callTool()).result).to.deep.equal({ from: 'ICN', to: 'CJU', flightId: 'KE901' });
  });

  it('shows its schema, its place and its warnings, less the rules turned off', async () => {
    const panel = await inspect({ search: { ...book_seat, description: 'Search.', confirm: true } });
    await shown('.finding code');
    const [first, ...others] = textsOf('.finding code');
    expect(others).not.to.deep.equal([]);
    globalThis[Symbol.for('menupan.hub')].slots.get('search').offers[0].source = 'src/shop.ts:3:1';
    panel.setAttribute('checks-off', ` other ${first}`);
    await shown('.tool small', 'Declared at src/shop.ts:3:1');
    expect(textsOf('.finding code')).to.deep.equal(others);
    expect(textOf(await shown('[aria-label="Input schema"]'))).to.contain('"seat_class"');
  });

  it('shows a value of the raw JSON that is not among the choices', async () => {
    await inspect({ book_seat });
    await type(await raw(), '{"seat_class":"first"}');
    expect((await field('seat_class')).selectedOptions[0].text).to.equal('"first" (not in the list)');
  });

  it('still shows the reply of a tool that removed itself', async () => {
    const panel = await inspect({}, '<webmcp-tool name="step_one" description="Go on."></webmcp-tool>');
    const tool = panel.previousElementSibling;
    tool.execute = () => tool.remove() ?? 'Step two';
    await press('Call tool');
    await shown('.carried', 'step_one is no longer offered');
    await shown('.carried .reply', 'Step two');
  });

  it('cancels a running call', async () => {
    await inspect({ slow: { execute: () => new Promise(() => {}) } });
    const reply = callTool();
    await press('Cancel');
    expect((await reply).error.code).to.equal('cancelled');
  });

  it('calls a bare form, and shows its envelope', async () => {
    const panel = await inspect(
      {},
      '<form toolname="find_book" tooldescription="Find a book." toolautosubmit><input name="q"></form>',
    );
    panel.previousElementSibling.addEventListener('submit', (event) => {
      event.preventDefault();
      event.respondWith(Promise.resolve({ found: event.target.q.value }));
    });
    await type(await field('q'), 'Dune');
    expect(await callTool()).to.deep.equal({ ok: true, result: { found: 'Dune' } });
  });
});
