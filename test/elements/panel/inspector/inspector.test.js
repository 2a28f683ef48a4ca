import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible, offer, publish, visit } from '../../../support/consent-site.js';
import { HOSTS } from '../../../support/hosts.js';

const INSPECTOR = '<webmcp-panel inspect open></webmcp-panel>';
const book_seat = {
  description: 'Book one seat on a flight that search_flights returned.',
  confirm: true,
  inputSchema: {
    type: 'object',
    properties: {
      flight: { type: 'string', description: 'Flight code, such as KE901.' },
      'seat[class]': { enum: ['economy', 'business'], description: 'The cabin.' },
      bags: { type: 'number', default: 1, description: 'Bags to check in.' },
      meals: { type: 'array', items: { type: 'string' }, description: 'Meals to order.' },
    },
    required: ['flight', 'seat[class]'],
  },
};
const callButton = (page) => page.getByRole('button', { name: 'Call tool' });
const statusIn = (page) => page.locator('.tool [role=status]').textContent();
const replyIn = async (page) => JSON.parse(await page.getByRole('group', { name: 'Reply' }).textContent());

for (const host of HOSTS) {
  test(`${host}: two clicks call the first tool through the pipeline, with its envelope and time`, async (t) => {
    const { page, agent, runs, errors } = await visit(t, '<webmcp-panel inspect></webmcp-panel>', {
      host,
      tools: { book_seat },
    });
    await page.getByRole('button', { name: 'Play the agent 1 tool' }).click();
    await callButton(page).click();
    await agent.accept();
    assert.deepEqual(await replyIn(page), { ok: true });
    assert.deepEqual(await runs(), [{ flight: 'KE901', 'seat[class]': 'economy', bags: 1 }]);
    assert.match(await statusIn(page), /ok \d+ ms/);
    assert.deepEqual(errors, []);
  });
}

test('the fields and the raw JSON follow each other, and bad input reaches the validator', async (t) => {
  const { page } = await visit(t, INSPECTOR, { tools: { book_seat } });
  await page.getByLabel('flight', { exact: true }).fill('007');
  await page.getByLabel('seat_class').selectOption('business');
  await page.getByLabel('bags').pressSequentially('1.5');
  await page.getByLabel('meals').fill('["veg"]');
  await page.getByText('Raw JSON').click();
  const raw = page.getByLabel('Raw JSON');
  assert.deepEqual(JSON.parse(await raw.inputValue()), {
    flight: '007',
    seat_class: 'business',
    bags: 1.5,
    meals: ['veg'],
  });
  await raw.fill('{"flight":');
  assert.match(await page.getByRole('alert').textContent(), /not a JSON object/);
  await raw.fill('{"flight":"OZ1","seat_class":"economy","bagz":2}');
  assert.equal(await page.getByLabel('flight', { exact: true }).inputValue(), 'OZ1');
  assert.equal(await page.getByLabel('bags').inputValue(), '');
  await callButton(page).click();
  const { error } = await replyIn(page);
  assert.deepEqual([error.code, error.issues[0].path], ['invalid_input', 'bagz']);
});

test('it shows each tool’s schema, place and warnings, less the rules turned off', async (t) => {
  const { page } = await visit(t, INSPECTOR, { tools: { search: { ...book_seat, description: 'Search.' } } });
  const codes = page.locator('.finding code');
  await codes.first().waitFor();
  const [first, ...others] = await codes.allTextContents();
  assert.ok(others.length);
  await page.evaluate(
    () => (globalThis[Symbol.for('menupan.hub')].slots.get('search').offers[0].source = 'src/shop.ts:3:1'),
  );
  await page
    .locator('webmcp-panel')
    .evaluate((panel, code) => panel.setAttribute('checks-off', ` other ${code}`), first);
  await codes.getByText(first).waitFor({ state: 'detached' });
  assert.deepEqual(await codes.allTextContents(), others);
  assert.ok(await page.getByText('Declared at src/shop.ts:3:1').isVisible());
  await page.getByText('Input schema').click();
  assert.match(await page.getByRole('group', { name: 'Input schema' }).textContent(), /"seat_class"/);
});

test('a tool’s first input draws on the last reply, and gives two lists different values', async (t) => {
  const airport = { enum: ['ICN', 'CJU'] };
  const properties = { from: airport, to: airport, flightId: { type: 'string' } };
  const { page, runs } = await visit(t, INSPECTOR, { tools: {} });
  await page.evaluate(() => offer('find', { execute: () => ({ flights: [{ id: 'KE901' }] }) }));
  await callButton(page).click();
  await replyIn(page);
  await offer(page, {
    hold: { inputSchema: { type: 'object', properties, required: Object.keys(properties) } },
  });
  await page.getByRole('button', { name: 'hold' }).click();
  await callButton(page).click();
  await replyIn(page);
  assert.deepEqual(await runs(), [{ from: 'ICN', to: 'CJU', flightId: 'KE901' }]);
});

test('a running call can be cancelled', async (t) => {
  const { page } = await visit(t, INSPECTOR, { tools: {} });
  await page.evaluate(() => offer('slow', { execute: () => new Promise(() => {}) }));
  await callButton(page).click();
  await page.getByRole('button', { name: 'Cancel' }).click();
  assert.equal((await replyIn(page)).error.code, 'cancelled');
});

test('it calls a bare form, and shows its envelope', async (t) => {
  const form =
    '<form toolname="find_book" tooldescription="Find a book." toolautosubmit><input name="q"></form>';
  const { page } = await visit(t, INSPECTOR + form, { tools: {} });
  await page.evaluate(() =>
    addEventListener('submit', (event) => {
      event.preventDefault();
      event.respondWith(Promise.resolve({ found: event.target.q.value }));
    }),
  );
  await page.locator('webmcp-panel').getByLabel('q', { exact: true }).fill('Dune');
  await callButton(page).click();
  assert.deepEqual(await replyIn(page), { ok: true, result: { found: 'Dune' } });
});

test('it follows a pending call, and shows its outcome on the next page', async (t) => {
  const next = publish(`${INSPECTOR}<p id="out">Booked</p>`);
  const tool = `<webmcp-tool name="book" description="Book." autosubmit result-from="#out"><form method="post" action="${next}"></form></webmcp-tool>`;
  const { page } = await visit(t, INSPECTOR + tool, { tools: {} });
  await Promise.all([page.waitForURL(next), callButton(page).click()]);
  assert.deepEqual(await replyIn(page), { ok: true, result: { text: 'Booked' } });
  assert.match(await page.locator('.carried').innerText(), /book led to this page\s+ok/);
});

test('a call that only navigates is shown on the next page, and not after a reload', async (t) => {
  const next = publish(INSPECTOR);
  const tool = `<webmcp-tool name="go" description="Go." autosubmit><form action="${next}"></form></webmcp-tool>`;
  const { page } = await visit(t, INSPECTOR + tool, { tools: {} });
  await callButton(page).click();
  assert.match(await page.locator('.carried').innerText(), /go led to this page\s+ok/);
  await page.reload();
  await page.getByText('This page has no tools').waitFor();
  assert.equal(await page.locator('.carried').count(), 0);
});

test('a folded tool keeps the input that its reply was for', async (t) => {
  const { page, agent } = await visit(t, INSPECTOR, { tools: { book_seat, other: {} } });
  await callButton(page).click();
  await agent.accept();
  await replyIn(page);
  await page.getByRole('button', { name: 'other' }).click();
  await page.getByRole('button', { name: 'book_seat' }).click();
  assert.equal(await page.getByLabel('flight', { exact: true }).inputValue(), 'KE901');
  assert.match(await statusIn(page), /^ok /);
});

test('a verdict goes once the input is edited, and broken JSON is kept until it is fixed or dropped', async (t) => {
  const { page } = await visit(t, INSPECTOR, { tools: { book_seat: { ...book_seat, confirm: false } } });
  const flight = page.getByLabel('flight', { exact: true });
  await callButton(page).click();
  await replyIn(page);
  await flight.fill('OZ1');
  assert.equal(await statusIn(page), 'The reply below is for the earlier input.');
  await page.getByText('Raw JSON').click();
  await page.getByLabel('Raw JSON').fill('{"flight":');
  assert.deepEqual(
    [await statusIn(page), await page.locator('.reply').count(), await flight.isDisabled()],
    ['', 0, true],
  );
  await page.getByRole('button', { name: 'Go back to the last valid input' }).click();
  assert.equal(JSON.parse(await page.getByLabel('Raw JSON').inputValue()).flight, 'OZ1');
  assert.ok(await flight.isEnabled());
});

test("fields show their formats and bounds, and a guessed day is today on the author's calendar", async (t) => {
  const properties = {
    day: { type: 'string', format: 'date' },
    seats: { type: 'integer', minimum: 1, maximum: 9 },
  };
  const { page } = await visit(t, INSPECTOR, {
    tools: { book: { inputSchema: { type: 'object', properties, required: ['day'] } } },
    timezoneId: 'Asia/Seoul',
    before: (opening) => opening.clock.setFixedTime('2030-05-01T08:00+09:00'),
  });
  assert.equal(await page.getByLabel('day').inputValue(), '2030-05-01');
  assert.deepEqual(await page.locator('.field > .row > small').allTextContents(), [
    'string, date, required',
    'integer, at least 1, at most 9, optional',
  ]);
});

test('a call can be cancelled from inside its dialog, and a held Escape closes the dialog alone', async (t) => {
  const { page, dialog } = await visit(t, INSPECTOR, { tools: { book_seat } });
  await callButton(page).click();
  await dialog.getByRole('button', { name: 'Cancel as the agent' }).click();
  assert.equal((await replyIn(page)).error.code, 'cancelled');
  await callButton(page).press('Enter');
  await dialog.waitFor();
  for (let repeats = 0; repeats < 4; repeats++) await page.keyboard.down('Escape');
  assert.equal((await replyIn(page)).error.code, 'declined');
});

for (const colorScheme of ['light', 'dark']) {
  test(`the inspector passes axe: ${colorScheme}`, async (t) => {
    const { page, agent } = await visit(t, '<webmcp-panel inspect></webmcp-panel>', {
      tools: { book: book_seat },
      colorScheme,
    });
    await page.locator('.launcher').waitFor();
    await assertAccessible(page, 'webmcp-panel');
    await page.locator('.launcher').click();
    await callButton(page).click();
    await agent.decline();
    await replyIn(page);
    await assertAccessible(page, 'webmcp-panel');
  });
}
