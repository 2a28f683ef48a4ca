import { expect, fixture } from '@open-wc/testing';
import { call } from '../../../support/in-page-agent.js';
import { offer, shown, textOf, textsOf } from '../../../support/in-page-ui.js';
import { PAY } from '../../../support/sample-tools.js';

const gate = (attributes = '', inside = '') =>
  `<webmcp-confirm tool="pay" ${attributes}>${inside}</webmcp-confirm>`;

/** Calls the tool, gives its open dialog to `look`, and then declines. */
async function inDialog(input, look) {
  const reply = call('pay', input);
  look(await shown('dialog[open]'));
  (await shown('[part=decline]')).click();
  expect((await reply).error.code).to.equal('declined');
}

describe("the dialog's content", () => {
  beforeEach(() => offer('pay', PAY));

  it('names the site and the tool, and lists every argument under a readable label, defaults included', async () => {
    await fixture(gate());
    await inDialog({ zipCode: '04524', note: '', lines: [{ sku: 'p1' }, { sku: 'p2' }] }, (dialog) => {
      for (const text of [location.host, 'Pay for the cart', 'Tool: pay', 'Does pay.'])
        expect(textOf(dialog)).to.contain(text);
      const rows = [...dialog.querySelectorAll('dl > div')].map((row) => [...row.children].map(textOf));
      expect(Object.fromEntries(rows)).to.deep.equal({
        'Zip code': '04524',
        Quantity: '1',
        'Gift wrap': 'No',
        Note: 'empty',
        'Lines › 1 › Sku': 'p1',
        'Lines › 2 › Sku': 'p2',
      });
    });
  });

  it('shows values as text, set apart from the site’s words, in the message and in a template', async () => {
    const template = '<template><b title="{zipCode}">Item {lines.0.sku}</b></template>';
    await fixture(gate('message="Ship to {zipCode}, {note} {typo}?"', template));
    await inDialog({ zipCode: '<img src=x>{qty}', lines: [{ sku: 'p\u202e1' }] }, (dialog) => {
      expect(textsOf('[part=value]')).to.deep.equal(['<img src=x>{qty}', 'none', 'p⟨U+202E⟩1']);
      expect(textsOf('[part=message]')[0]).to.match(/none \{typo\}\?Item/);
      expect(dialog.querySelectorAll('img').length).to.equal(0);
      expect(dialog.querySelector('b').title).to.equal('{zipCode}');
    });
  });

  it('follows the nearest lang, and lets strings be replaced one by one', async () => {
    const holder = await fixture(`<div lang="KO">${gate(`strings='{"decline":"안 할래요"}'`)}</div>`);
    await inDialog({}, () => expect(textsOf('#actions button')).to.deep.equal(['안 할래요', '허용']));
    holder.lang = 'de';
    holder.firstElementChild.strings = { timeLeft: 'Noch {time}' };
    await inDialog({}, () => {
      expect(textsOf('[part=accept]')).to.deep.equal(['Accept']);
      expect(textsOf('[part=timer]')[0]).to.match(/^Noch 0:\d\d$/);
    });
  });

  it('is themed by custom properties and parts, also from a hidden gate', async () => {
    const css = '[hidden] { --webmcp-accent: rgb(1, 2, 3) } .shop::part(dialog) { border-radius: 3px }';
    await fixture(`<div hidden dir="rtl"><style>${css}</style>${gate('class="shop"')}</div>`);
    await inDialog({}, (dialog) => {
      expect(getComputedStyle(dialog.querySelector('[part=accept]')).backgroundColor).to.equal(
        'rgb(1, 2, 3)',
      );
      expect(getComputedStyle(dialog).borderRadius).to.equal('3px');
      expect(getComputedStyle(dialog).direction).to.equal('rtl');
    });
  });
});
