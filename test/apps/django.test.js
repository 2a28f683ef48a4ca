import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { agentFor, newContext } from '../support/hosts.js';
import { startDjango } from './django.js';

const django = await startDjango();
after(django.close);

const STAY = { submit: 'Save and continue editing' };
const order = (id) => `/admin/shop/order/${id}/change/`;

async function signedIn(t, path) {
  const page = await (await newContext(t, 'native')).newPage();
  const agent = await agentFor(page, 'native');
  await django.signIn(page, path);
  return { page, agent };
}

test('a search is read off stage, though the admin forbids framing', async (t) => {
  const { page, agent } = await signedIn(t, '/admin/shop/order/');
  const { result } = await agent.call('search_records', { q: '한빛' });
  assert.match(result.text, /\[A-4\]\(\/admin\/shop\/order\/4\/change\/.*한빛 상사 \|\n1 order$/);
  assert.equal(decodeURI(result.url), '/admin/shop/order/?q=한빛');
  assert.deepEqual([await page.inputValue('#searchbar'), await page.getByText('A-1').count()], ['', 1]);
});

test('an inline row that is saved twice is one row', async (t) => {
  const { agent } = await signedIn(t, order(1));
  for (const quantity of [5, 6]) {
    const reply = await agent.call('save_record', {
      'line_set-0-product': 'Mug',
      'line_set-0-quantity': quantity,
      ...STAY,
    });
    assert.match(reply.result?.text ?? JSON.stringify(reply), /was changed successfully/);
  }
  assert.deepEqual(django.sql('select product, quantity from shop_line where order_id = 1'), [['Mug', 6]]);
});

test('field errors come by name, and nothing is stored', async (t) => {
  const { agent } = await signedIn(t, order(2));
  const { error } = await agent.call('save_record', {
    reference: 'A-1',
    'line_set-0-product': 'Mug',
    ...STAY,
  });
  assert.equal(error.code, 'failed');
  assert.deepEqual(error.issues, [
    { path: 'reference', message: 'Order with this Reference already exists.' },
    { path: 'line_set-0-quantity', message: 'This field is required.' },
  ]);
  assert.deepEqual(django.sql('select reference from shop_order where id = 2'), [['A-2']]);
});

test('a delete passes its confirmation page', async (t) => {
  const { agent } = await signedIn(t, order(3));
  assert.match((await agent.call('start_deleting')).result.text, /Are you sure/);
  assert.deepEqual(django.sql('select count(*) from shop_order where id = 3'), [[1]]);
  const [reply] = await Promise.all([agent.call('confirm_deleting'), agent.accept()]);
  assert.match(reply.result.text, /was deleted successfully/);
  assert.deepEqual(django.sql('select count(*) from shop_order where id = 3'), [[0]]);
});

test("an endpoint passes Django's CSRF check", async (t) => {
  const { agent } = await signedIn(t, order(4));
  assert.deepEqual(await agent.call('set_note', { id: 4, note: 'Fragile' }), {
    ok: true,
    result: { changed: 1 },
  });
  assert.deepEqual(django.sql('select note from shop_order where id = 4'), [['Fragile']]);
});

test('with an expired session, every kind of call says that the person must sign in', async (t) => {
  const calls = [
    ['/admin/shop/order/', 'search_records', { q: 'A' }],
    [order(2), 'set_note', { id: 2, note: 'Lost' }],
    [order(2), 'save_record', { note: 'Lost', ...STAY }],
  ];
  for (const [path, name, input] of calls) {
    const { agent } = await signedIn(t, path);
    django.sql('delete from django_session');
    const { error } = await agent.call(name, input);
    assert.deepEqual([error.code, /must sign in/.test(error.message)], ['failed', true]);
  }
  assert.deepEqual(django.sql('select note from shop_order where id = 2'), [['']]);
});

test('an order is created through its autocomplete field', async (t) => {
  const { agent } = await signedIn(t, '/admin/shop/order/add/');
  const { properties } = (await agent.tools()).find(({ name }) => name === 'save_record').inputSchema;
  assert.equal(properties['line_set-0-quantity'].description, 'Quantity');
  assert.ok(!JSON.stringify(properties).includes('__prefix__'));
  const input = { reference: 'B-1', 'line_set-0-product': 'Pot', 'line_set-0-quantity': 2, submit: 'Save' };
  const { error } = await agent.call('save_record', { ...input, customer: 'Green' });
  assert.match(error.issues[0].message, /Green Hill Farm.*Green Lane Books/);
  const reply = await agent.call('save_record', { ...input, customer: 'Green Lane Books' });
  assert.match(reply.result?.text ?? JSON.stringify(reply), /was added successfully/);
  const stored =
    django.sql(`select name, product, quantity from shop_order join shop_customer on customer_id = shop_customer.id
    join shop_line on order_id = shop_order.id where reference = 'B-1'`);
  assert.deepEqual(stored, [['Green Lane Books', 'Pot', 2]]);
});

test('a user is added to a group, and keeps it through a later save', async (t) => {
  const { agent } = await signedIn(t, '/admin/auth/user/2/change/');
  const groups = () =>
    django.sql(
      'select name from auth_user_groups join auth_group on group_id = auth_group.id where user_id = 2',
    );
  for (const input of [{ groups: ['Packers'] }, { first_name: 'Kim' }]) {
    const reply = await agent.call('save_record', { ...input, ...STAY });
    assert.equal(reply.ok, true, JSON.stringify(reply));
    assert.deepEqual(groups(), [['Packers']]);
  }
  await agent.call('save_record', { groups: ['Editors'], ...STAY });
  assert.deepEqual(groups(), [['Editors']]);
});
