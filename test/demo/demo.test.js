import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { serveDemo } from '../support/demo.js';
import { HOSTS, open } from '../support/hosts.js';

const demo = await serveDemo();
after(() => demo.close());

const DAY = '2099-05-01';

const names = async (agent) => (await agent.tools()).map(({ name }) => name);
const answered = async (reply, answer) => (await Promise.all([reply, answer]))[0];

async function shop(t, host) {
  const { page, agent, errors } = await open(t, host, demo.url);
  assert.deepEqual(await names(agent), [
    'add_to_cart',
    'book_seat',
    'cancel_trip',
    'list_trips',
    'remove_from_cart',
    'search_flights',
    'view_cart',
  ]);
  const replies = {};

  replies.search = await agent.call('search_flights', {
    origin: 'ICN',
    destination: 'LIS',
    date: DAY,
  });
  assert.equal(await page.locator('#flights li', { hasText: 'Seoul → Lisbon' }).count(), 3);

  const seat = { flightId: replies.search.result[0].id, seatClass: 'business' };
  replies.declined = await answered(agent.call('book_seat', seat), agent.decline());
  assert.equal(await page.locator('#bookings li').count(), 0);
  const booking = agent.call('book_seat', seat);
  assert.match(
    await page.locator('[part=message]').innerText(),
    /Seoul → Lisbon\n.*May 1, 2099 at 07:40\n.*business seat for \$2,007/,
  );
  replies.booked = await answered(booking, agent.accept());
  assert.match(await page.innerText('#bookings'), /HN1001.*business/);

  // The button and the tool must share one cart.
  await page.getByRole('button', { name: 'Add to cart: World adapter' }).click();
  replies.cart = await agent.call('add_to_cart', { productId: 'pillow' });
  assert.equal(await page.innerText('#total'), '$42');

  replies.invalid = await agent.call('add_to_cart', { productId: 'yacht', quantity: '12' });
  replies.refused = await agent.call('search_flights', {
    origin: 'ICN',
    destination: 'ICN',
    date: DAY,
  });
  // None of these opens a dialog, or the call would wait for it.
  replies.unbookable = [];
  for (const flightId of [seat.flightId, 'KE901', 'ICN-LIS-2099-02-30-1', 'ICN-LIS-2020-05-01-1'])
    replies.unbookable.push((await agent.call('book_seat', { ...seat, flightId })).error.code);

  await page.reload();
  replies.kept = [
    await agent.call('list_trips'),
    await agent.call('remove_from_cart', { productId: 'pillow' }),
  ];
  await answered(agent.call('cancel_trip', { reference: 'hn1001' }), agent.accept());
  assert.equal(await page.locator('#bookings li').count(), 0);
  assert.deepEqual(errors, []);
  return replies;
}

test('an agent searches, books and shops, with the same envelopes on every host', async (t) => {
  const [native, ...others] = await Promise.all(HOSTS.map((host) => shop(t, host)));
  assert.equal(native.declined.error.code, 'declined');
  assert.deepEqual(native.booked, { ok: true, result: { reference: 'HN1001', price: 2007 } });
  assert.deepEqual(native.cart, { ok: true, result: { total: 42 } });
  assert.deepEqual(
    native.invalid.error.issues.map(({ path }) => path),
    ['productId', 'quantity'],
  );
  assert.equal(native.refused.error.code, 'same_airport');
  assert.deepEqual(native.unbookable, ['already_booked', 'unknown_flight', 'unknown_flight', 'departed']);
  assert.deepEqual([native.kept[0].result[0].reference, native.kept[1].result], ['HN1001', { total: 24 }]);
  assert.deepEqual(others, [native, native]);
});

test('on a phone with no WebMCP, a double click books or removes once, and the rest lasts', async (t) => {
  const { page, errors } = await open(t, 'none', demo.url, { viewport: { width: 360, height: 640 } });
  const button = (name) => page.getByRole('button', { name });
  await page.locator('[name=destination]').selectOption('Tokyo');
  await button('Search').click();
  await button(/Book economy .*Seoul → Tokyo.* at 07:40/).dblclick();
  await page.locator('#flights').getByText('✓ Booked: economy, HN1001').waitFor();
  for (const product of ['Neck pillow', 'World adapter']) await button(`Add to cart: ${product}`).click();
  assert.equal(await page.getByText('✓ 1 in your cart').count(), 2);
  await button('Remove Neck pillow').dblclick();

  await page.getByRole('link', { name: 'City guides' }).click();
  await page.goBack();
  await page.locator('#flights').getByText('✓ Booked').waitFor();
  assert.equal(await page.locator('#bookings li', { hasText: 'Seoul → Tokyo' }).count(), 1);
  assert.equal(await page.locator('#bookings li').count(), 1);
  assert.equal(await page.innerText('#total'), '$24');
  await button('Cancel trip HN1001').click();
  await button(/Book economy .* at 07:40/).waitFor();
  assert.deepEqual(errors, []);
});

test('with storage blocked the shop still works, and late in the day it lists only the flights that have not left', async (t) => {
  const { page, errors } = await open(t, 'none', `${demo.url}/?date=${DAY}`, {
    timezoneId: 'Asia/Seoul',
    async before(opening) {
      await opening.clock.setFixedTime(`${DAY}T13:00+09:00`);
      await opening.addInitScript(() =>
        Object.defineProperty(window, 'localStorage', { get: () => JSON.parse('blocked') }),
      );
    },
  });
  assert.deepEqual(await page.locator('#flights .time').allTextContents(), ['21:30']);
  await page.getByRole('button', { name: 'Add to cart: Neck pillow' }).click();
  assert.deepEqual([await page.innerText('#total'), errors], ['$18', []]);
});

test('the Korean page refuses a past day and a blank name, books once, and fits a long name', async (t) => {
  const { page } = await open(t, 'native', `${demo.url}/ko/`, { viewport: { width: 360, height: 640 } });
  const book = async (name, day) => {
    await page.getByLabel('예약자 이름').fill(name);
    await page.getByLabel('체크인 날짜').fill(day);
    await page.getByRole('button', { name: '예약하기' }).dblclick();
    return page.locator('#stays li').count();
  };
  assert.deepEqual(
    [await book('여행자', '2020-05-01'), await book('   ', DAY), await book('W'.repeat(30), DAY)],
    [0, 0, 1],
  );
  assert.equal(await page.innerText('#stay-error'), '');
  await page.reload();
  await page.locator('#stays li').waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert.doesNotMatch(await page.locator('[part=tools]').innerText(), /[a-z]/i);
  await page.getByRole('button', { name: /예약 취소$/ }).click();
  assert.equal(await page.locator('#stays li').count(), 0);
});

test('a fare alert is posted to the server, and its outcome comes from the next page', async (t) => {
  const { agent, errors } = await open(t, 'native', `${demo.url}/alerts.html`);
  const setAlert = (email) =>
    answered(agent.call('set_fare_alert', { email, destination: 'NRT' }), agent.accept());
  assert.deepEqual((await setAlert('mina@example.com')).result, { messages: ['✓ Your fare alert is set.'] });
  // Only a server that stored the first alert can know this one.
  const { error } = await setAlert('Mina@example.com');
  assert.equal(error.code, 'failed');
  assert.match(JSON.stringify(error), /already has an alert/);
  assert.deepEqual(errors, []);
});

test('every guide can be read and opened from every other', async (t) => {
  const { page, agent } = await open(t, 'native', `${demo.url}/guides/jeju.html`);
  assert.match((await agent.call('read_page', { url: '/guides/lisbon.html' })).result.text, /tram 28/);
  await agent.call('open_page', { url: '/guides/tokyo.html' });
  await page.getByRole('heading', { name: 'Tokyo', exact: true }).waitFor();
  assert.match(
    (await agent.call('read_page', { url: '/guide.html', find: 'carry-on' })).result.text,
    /23 kg/,
  );
});

for (const host of HOSTS) {
  test(`${host}: the static page offers each HTML source with only the drop-in script`, async (t) => {
    const { page, agent, errors } = await open(t, host, `${demo.url}/guide.html`);
    assert.equal(await page.locator('script').count(), 1);
    assert.match((await agent.call('read_baggage_rules')).result.text, /Economy.*23 kg/);
    assert.equal((await agent.call('get_weather', { city: 'tokyo' })).result.sky, 'Clear');
    assert.equal((await answered(agent.call('show_packing_tips'), agent.accept())).ok, true);
    assert.equal(await page.isVisible('#tips'), true);

    const flights = await agent.call('open_flight_list', { destination: 'NRT', date: DAY });
    assert.match(flights.result.text, /07:40[^]*Seoul → Tokyo/);
    assert.ok(await page.getByText('Seoul → Tokyo').first().isVisible());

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
      field_3: DAY,
    });
    await page.getByRole('alertdialog').getByText('예약을 진행할까요?').waitFor();
    await agent.accept();
    assert.match((await reply).result.text, /여행자 님 · 귤밭 오두막\s2099-05-01부터 1박/);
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
