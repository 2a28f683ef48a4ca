import assert from 'node:assert/strict';
import { test } from 'node:test';
import { codeOf, site, visit } from '../../support/consent-site.js';
import { HOSTS } from '../../support/hosts.js';
import { until } from '../../support/until.js';

const orders = [];
site.routes['/order'] = async (request, response) => {
  orders.push(Buffer.concat(await request.toArray()).toString());
  response.writeHead(204).end();
};

const FIELDS = `<label>Postcode <input name="user[zip]" required></label>
  <label>Delivery <select name="speed"><option value="1">Standard<option value="2">Express</select></label>
  <input type="hidden" name="csrf" value="SECRET"><button>Order</button>`;

for (const host of HOSTS) {
  test(`${host}: a form’s dialog shows its labels and no secret, and a remembered approval submits it`, async (t) => {
    const body = `<webmcp-tool name="order" description="Order the cart." result-from="#receipt">
      <form method="post" action="/order">${FIELDS}<webmcp-confirm message="Ship to {user[zip]}?" remember="session"></webmcp-confirm></form>
      </webmcp-tool><p id="receipt"></p>`;
    const { agent, ask, part, dialog, errors } = await visit(t, body, { host, tools: {} });
    orders.length = 0;
    const { reply } = await ask('order', { user_zip: '04524' });
    assert.equal(await part('message').textContent(), 'Ship to 04524?');
    assert.match(await part('values').innerText(), /Postcode\s+04524\s+Delivery\s+Standard \(1\)/);
    assert.doesNotMatch(await dialog.textContent(), /SECRET/);
    await part('remember').click();
    await agent.accept();
    assert.equal(await codeOf(reply), 'ok');
    assert.equal(await codeOf(agent.call('order', { user_zip: '10115', speed: '2' })), 'ok');
    assert.deepEqual(orders, [
      'user%5Bzip%5D=04524&speed=1&csrf=SECRET',
      'user%5Bzip%5D=10115&speed=2&csrf=SECRET',
    ]);
    assert.deepEqual(errors, []);
  });
}

const bare = (inside = '') =>
  `<form id="f" toolname="order" tooldescription="Order the cart." method="post" action="/order">${FIELDS}${inside}</form>`;
const GATED_FORMS = {
  'a bare form that a gate names': `${bare()}<webmcp-confirm tool="order"></webmcp-confirm>`,
  'a bare form with a gate inside': bare('<webmcp-confirm></webmcp-confirm>'),
  'a target with a gate inside': `<webmcp-tool target="#f"></webmcp-tool>${bare('<webmcp-confirm></webmcp-confirm>')}`,
};
for (const [name, markup] of Object.entries(GATED_FORMS)) {
  test(`${name}, added while tools are off, asks once they are on`, async (t) => {
    const { page, agent, ask, part, errors } = await visit(t, '<webmcp-panel></webmcp-panel><main></main>');
    await part('switch').click();
    await until(async () => !(await agent.tools()).length);
    site.routes['/fragment'] = markup;
    await page.evaluate(async () => {
      const request = Object.assign(new XMLHttpRequest(), { responseType: 'document' });
      request.open('GET', '/fragment');
      await new Promise((resolve) => Object.assign(request, { onload: resolve }).send());
      document.querySelector('main').append(...request.response.body.children);
    });
    assert.deepEqual(await agent.tools(), []);
    await part('switch').click();
    const { reply } = await ask('order', { user_zip: '04524' });
    await agent.decline();
    assert.equal(await codeOf(reply), 'declined');
    assert.deepEqual(errors, []);
  });
}
