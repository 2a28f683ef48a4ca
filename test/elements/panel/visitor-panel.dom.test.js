import { expect, fixture, waitUntil } from '@open-wc/testing';
import { LitElement } from 'lit';
import { call } from '../../support/in-page-agent.js';
import { offer, shown, textOf, textsOf } from '../../support/in-page-ui.js';

const PANEL = '<webmcp-panel></webmcp-panel>';

/** Each listed tool, as its title, its badges and its description. */
async function listedTools(count) {
  await waitUntil(() => textsOf('[part=tools] li').length === count, `not ${count} tools`, {
    timeout: 10_000,
  });
  const { children } = await shown('[part=tools]');
  return [...children].map((item) =>
    [...item.querySelectorAll('b, .badge, small')].map(textOf).filter(Boolean),
  );
}

describe("the visitor's panel", () => {
  it('lists the page’s tools in plain words, bare forms too, and follows changes', async () => {
    const page = await fixture(
      `<div>${PANEL}<form toolname="sign_up" tooldescription="Sign up for news."></form></div>`,
    );
    await offer('pay', { title: 'Pay for the cart', confirm: true });
    await offer('view_cart', { annotations: { readOnlyHint: true } });
    expect(await listedTools(3)).to.have.deep.members([
      ['Sign up', 'Sign up for news.'],
      ['Pay for the cart', 'Asks you first', 'Does pay.'],
      ['View cart', 'Only reads', 'Does view_cart.'],
    ]);
    page.querySelector('form').remove();
    expect((await listedTools(2)).flat()).not.to.contain('Sign up');
  });

  it('says that a button tool asks, as does a tool that gets a gate later', async () => {
    const page = await fixture(
      `<div>${PANEL}<webmcp-tool name="clear" description="Empty it."><button>Clear</button></webmcp-tool></div>`,
    );
    await offer('pay');
    expect(await listedTools(2)).to.have.deep.members([
      ['Clear', 'Asks you first', 'Empty it.'],
      ['Pay', 'Does pay.'],
    ]);
    page.append(Object.assign(document.createElement('webmcp-confirm'), { tool: 'pay' }));
    await shown('[part=tools] li', 'PayAsks you first');
  });

  it("lists Menupan's own tools in Korean on a Korean page", async () => {
    await fixture(`<div lang="ko">${PANEL}<webmcp-site></webmcp-site></div>`);
    expect(await listedTools(2)).to.have.deep.members([['페이지 읽기', '읽기 전용'], ['다른 페이지로 이동']]);
  });

  it('follows lang as that changes, and takes replaced strings', async () => {
    const page = await fixture(`<div><webmcp-panel strings='{"heading":"Helpers"}'></webmcp-panel></div>`);
    await shown('[part=heading]', 'Helpers');
    page.lang = 'ko';
    await shown('h3', '최근 활동');
    page.firstElementChild.strings = { heading: '도우미' };
    await shown('[part=heading]', '도우미');
  });

  it('goes on listing tools and calls after it was moved', async () => {
    const page = await fixture(`<div>${PANEL}</div>`);
    await shown('[part=switch]');
    page.append(page.firstElementChild);
    await offer('ship');
    await call('ship');
    expect(await listedTools(1)).to.deep.equal([['Ship', 'Does ship.']]);
    await shown('[part=status]', 'Ship: Done');
  });

  it('is styled through its parts, and gives way to the inspector and back', async () => {
    const page = await fixture(
      `<div><style>webmcp-panel::part(heading) { color: rgb(1, 2, 3) }</style>${PANEL}</div>`,
    );
    const panel = page.lastElementChild;
    expect(getComputedStyle(await shown('[part=heading]')).color).to.equal('rgb(1, 2, 3)');
    for (const [inspect, selector] of [
      [true, '.launcher'],
      [false, '[part=heading]'],
    ]) {
      panel.inspect = inspect;
      await shown(selector);
      expect([...panel.shadowRoot.children].map((view) => view instanceof LitElement)).to.deep.equal([true]);
    }
  });
});
