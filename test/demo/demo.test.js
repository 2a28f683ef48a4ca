import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { serveDemo } from '../support/demo.js';
import { HOSTS, open } from '../support/hosts.js';

const demo = await serveDemo();
after(() => demo.close());

const names = async (agent) => (await agent.tools()).map(({ name }) => name);
const answered = async (reply, answer) => (await Promise.all([reply, answer]))[0];

async function shop(t, host) {
  const { page, agent, errors } = await open(t, host, demo.url);
  assert.deepEqual(await names(agent), ['add_to_cart', 'book_seat', 'get_page_title', 'search_flights']);
  const replies = {};

  replies.search = await agent.call('search_flights', {
    origin: 'ICN',
    destination: 'LIS',
    date: '2027-05-01',
  });
  assert.equal(await page.locator('#flights li', { hasText: 'Seoul → Lisbon' }).count(), 3);

  const seat = { flightId: replies.search.result[0].id, seatClass: 'business' };
  replies.declined = await answered(agent.call('book_seat', seat), agent.decline());
  assert.equal(await page.locator('#bookings li').count(), 0);
  replies.booked = await answered(agent.call('book_seat', seat), agent.accept());
  assert.match(await page.innerText('#bookings'), /HN1001.*business/);

  // The button and the tool must share one cart.
  await page.getByRole('button', { name: 'Add to cart: World adapter' }).click();
  replies.cart = await agent.call('add_to_cart', { productId: 'pillow' });
  assert.equal(await page.innerText('#total'), '$42');

  replies.invalid = await agent.call('add_to_cart', { productId: 'yacht', quantity: '12' });
  replies.refused = await agent.call('search_flights', {
    origin: 'ICN',
    destination: 'ICN',
    date: '2027-05-01',
  });
  replies.title = await agent.call('get_page_title');
  assert.deepEqual(errors, []);
  return replies;
}

test('an agent searches, books and shops, with the same envelopes on every host', async (t) => {
  const native = await shop(t, 'native');
  assert.equal(native.declined.error.code, 'declined');
  assert.deepEqual(native.booked, { ok: true, result: { reference: 'HN1001', price: 2007 } });
  assert.deepEqual(native.cart, { ok: true, result: { total: 42 } });
  assert.deepEqual(
    native.invalid.error.issues.map(({ path }) => path),
    ['productId', 'quantity'],
  );
  assert.equal(native.refused.error.code, 'same_airport');
  assert.match(native.title.result, /Hanul Travel/);
  for (const host of ['polyfill', 'minimal']) assert.deepEqual(await shop(t, host), native, host);
});

test('a person uses the shop in a browser with no WebMCP', async (t) => {
  const { page, errors } = await open(t, 'none', demo.url);
  await page.locator('[name=destination]').selectOption('Tokyo');
  await page.getByRole('button', { name: 'Search' }).click();
  await page
    .getByRole('button', { name: /Book economy/ })
    .first()
    .click();
  assert.match(await page.innerText('#bookings'), /Seoul → Tokyo/);
  assert.deepEqual(errors, []);
});

for (const host of HOSTS) {
  test(`${host}: the static page offers each HTML source with only the drop-in script`, async (t) => {
    const { page, agent, errors } = await open(t, host, `${demo.url}/guide.html`);
    assert.equal(await page.locator('script').count(), 1);
    assert.match((await agent.call('read_baggage_rules')).result.text, /Economy.*23 kg/);
    assert.equal((await agent.call('get_weather', { city: 'tokyo' })).result.sky, 'Clear');
    assert.equal((await answered(agent.call('show_packing_tips'), agent.accept())).ok, true);
    assert.equal(await page.isVisible('#tips'), true);

    const leaving = await agent.call('open_flight_list', { destination: 'NRT', date: '2027-05-01' });
    assert.equal(leaving.navigatingTo, '/?destination=NRT&date=2027-05-01');
    await page.getByText('Seoul → Tokyo').first().waitFor();

    await page.goto(`${demo.url}/guide.html`);
    assert.match((await agent.call('read_city_guide', { city: 'lisbon' })).result.text, /tram 28/);
    assert.equal(await page.getByText('tram 28').count(), 0);
    assert.deepEqual(errors, []);
  });

  test(`${host}: the Korean page books a stay through its own submit listener`, async (t) => {
    const { page, agent, errors } = await open(t, host, `${demo.url}/ko/`);
    const reply = agent.call('book_stay', {
      field_1: '여행자',
      field_2: '귤밭 오두막',
      field_3: '2027-05-01',
    });
    await page.getByRole('alertdialog').getByText('예약을 진행할까요?').waitFor();
    await agent.accept();
    assert.match((await reply).result.text, /여행자 님 · 귤밭 오두막 · 2027-05-01부터 1박/);
    await answered(agent.call('cancel_all_stays'), agent.accept());
    assert.equal(await page.locator('#stays li').count(), 0);
    assert.deepEqual(errors, []);
  });
}

test('both manifest files list the tools of every page, and the pages link to them', async () => {
  const get = async (path) => (await fetch(demo.url + path)).text();
  const manifest = await get('/.well-known/webmcp.json');
  assert.equal(await get('/.well-known/webmcp'), manifest);
  const pages = Object.fromEntries(JSON.parse(manifest).tools.map((tool) => [tool.name, tool.pages]));
  assert.deepEqual([pages.book_seat, pages.book_stay, pages.get_weather], [['/'], ['/ko/'], ['/guide.html']]);
  assert.match(await get('/ko/'), /<link rel="webmcp" href="\/\.well-known\/webmcp/);
});
