import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible, publish, site, visit } from '../../../support/consent-site.js';
import { HOSTS } from '../../../support/hosts.js';
import { BOOK_SEAT } from '../../../support/sample-tools.js';

const INSPECTOR = '<webmcp-panel inspect open></webmcp-panel>';
const book_seat = { ...BOOK_SEAT, confirm: true };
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

test('it follows a pending call, and shows its outcome on the next page', async (t) => {
  const next = publish(`${INSPECTOR}<p id="out">Booked</p>`);
  const tool = `<webmcp-tool name="book" description="Book." autosubmit result-from="#out"><form method="post" action="${next}"></form></webmcp-tool>`;
  const { page } = await visit(t, INSPECTOR + tool, { tools: {} });
  await Promise.all([page.waitForURL(next), callButton(page).click()]);
  assert.deepEqual(await replyIn(page), { ok: true, result: { text: 'Booked' } });
  assert.match(await page.locator('.carried').innerText(), /book led to this page\s+ok/);
});

test('typing in the inspector and flipping its switch are not unsaved input on the page', async (t) => {
  const next = publish(INSPECTOR);
  const { page } = await visit(t, `${INSPECTOR}<webmcp-site></webmcp-site>`, { tools: {} });
  for (const isOn of [false, true]) await page.getByRole('switch').setChecked(isOn);
  await page.getByRole('button', { name: 'open_page' }).click();
  await page.getByLabel('url').pressSequentially(new URL(next).pathname);
  await Promise.all([page.waitForURL(next), callButton(page).click()]);
});

test('a pending call still gets its outcome after another call was refused as busy', async (t) => {
  site.routes['/no-content'] = (_request, response) => response.writeHead(204).end();
  const tool =
    '<webmcp-tool name="book" description="Book." autosubmit><form method="post" action="/no-content"></form></webmcp-tool>';
  const { page } = await visit(t, INSPECTOR + tool, {
    tools: { other: {} },
    before: (opening) => opening.clock.install(),
  });
  const verdict = (text) => page.locator('.tool [role=status]').getByText(text).waitFor();
  await Promise.all([page.waitForResponse('**/no-content'), callButton(page).click()]);
  await verdict('pending');
  await page.getByRole('button', { name: 'other' }).click();
  await callButton(page).click();
  await verdict('busy');
  await page.clock.runFor(9000);
  await page.getByRole('button', { name: 'book' }).click();
  await verdict('unconfirmed');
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
