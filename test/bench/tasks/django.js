// Work in Django's admin, with 250 orders. Both sides start signed in, on its home page.
import assert from 'node:assert/strict';
import { startDjangoRecipe } from '../../apps/django-recipe.js';
import { click, linkTo, look, refOf, enter } from './steps.js';

async function start() {
  const django = await startDjangoRecipe();
  django.sql(`insert into shop_order (reference, customer_id, note)
    with recursive n(i) as (select 5 union all select i + 1 from n where i < 250) select 'A-' || i, 1 + i % 3, '' from n`);
  return django;
}

async function openList(agent, label) {
  await agent.call('open_page', { url: linkTo(await agent.call('read_page'), label) });
}

async function peerSaves(agent, field, text) {
  const form = await look(agent, field, 'button "Save"');
  await agent.call('browser_type', { target: refOf(form, field), text });
  await agent.call('browser_click', { target: refOf(form, 'button "Save"') });
  return look(agent, 'successfully');
}

const common = { path: '/admin/', signedIn: true };

export const django = {
  start,
  tasks: [
    {
      ...common,
      name: "Find an order's customer",
      async menupan(agent) {
        await openList(agent, 'Orders');
        return agent.call('search_records', { q: 'A-37' });
      },
      async peer(agent) {
        await click(agent, 'link "Orders"');
        await enter(agent, 'textbox "Search"', 'A-37');
        return look(agent, 'link "A-37"');
      },
      check: (reply) => assert.match(reply, /Green Hill Farm/),
    },
    {
      ...common,
      name: "Change an order's note",
      reset: ({ sql }) => sql("update shop_order set note = ''"),
      async menupan(agent) {
        await openList(agent, 'Orders');
        await agent.call('open_page', {
          url: linkTo(await agent.call('search_records', { q: 'A-58' }), 'A-58'),
        });
        return agent.call('save_record', { note: 'Leave at the door' });
      },
      async peer(agent) {
        await click(agent, 'link "Orders"');
        await enter(agent, 'textbox "Search"', 'A-58');
        await click(agent, 'link "A-58"');
        return peerSaves(agent, 'textbox "Note:"', 'Leave at the door');
      },
      check(reply, { sql }) {
        assert.match(reply, /changed successfully/);
        assert.deepEqual(sql("select reference, note from shop_order where note != ''"), [
          ['A-58', 'Leave at the door'],
        ]);
      },
    },
    {
      ...common,
      name: 'Rename a customer',
      reset: ({ sql }) => sql("update shop_customer set name = 'Blue Harbour Ltd' where id = 1"),
      async menupan(agent) {
        const list = await agent.call('read_page', {
          url: linkTo(await agent.call('read_page'), 'Customers'),
        });
        await agent.call('open_page', { url: linkTo(list, 'Blue Harbour Ltd') });
        return agent.call('save_record', { name: 'Blue Harbour Co' });
      },
      async peer(agent) {
        await click(agent, 'link "Customers"');
        await click(agent, 'link "Blue Harbour Ltd"');
        await enter(agent, 'textbox "Name:"', 'Blue Harbour Co');
        return look(agent, 'successfully');
      },
      check(reply, { sql }) {
        assert.match(reply, /changed successfully/);
        assert.deepEqual(sql('select name from shop_customer where id = 1'), [['Blue Harbour Co']]);
      },
    },
  ],
};
