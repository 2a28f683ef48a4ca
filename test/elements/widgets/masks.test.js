// Masks and date pickers, each with its real library.
import assert from 'node:assert/strict';
import { SIDE_BY_SIDE } from '../../support/side-by-side.js';
import { describe, test } from 'node:test';
import { codeOf } from '../../support/markup-site.js';
import { openWidget } from '../../support/widgets.js';

const IMASK = ['imask/dist/imask.js'];

describe('masks and date pickers', SIDE_BY_SIDE, () => {
  for (const options of ['{}', '{ unformatOnSubmit: true }']) {
    test(`AutoNumeric with ${options} sends the amount that was asked`, async (t) => {
      const { agent, sent } = await openWidget(t, {
        files: ['autonumeric/dist/autoNumeric.min.js'],
        controls: '<input name="amount" value="500">',
        setUp: `new AutoNumeric(form.amount, ${options})`,
      });
      for (const amount of ['20', '1234.5']) assert.equal(codeOf(await agent.call('t', { amount })), 'ok');
      assert.deepEqual(
        sent().map(({ amount }) => Number(amount.replace(',', ''))),
        [20, 1234.5],
      );
    });
  }

  test('IMask: a number that the mask garbles is refused, and one that it only lays out passes', async (t) => {
    const { page, agent, sent } = await openWidget(t, {
      files: IMASK,
      controls: '<input name="phone" value="9999999999">',
      setUp: `IMask(form.phone, { mask: '(000) 000-0000' })`,
    });
    const { error } = await agent.call('t', { phone: '+1 202 555 0143' });
    assert.match(error.issues[0].message, /"\(120\) 255-5014"/);
    assert.equal(await page.inputValue('[name=phone]'), '(999) 999-9999');
    assert.deepEqual((await agent.call('t', { phone: '2025550143' })).sent, { phone: '(202) 555-0143' });
    assert.deepEqual(sent(), [{ phone: '(202) 555-0143' }]);
  });

  test('IMask: a decimal point that a mask moves is refused, and what the mask made passes', async (t) => {
    const { agent, sent } = await openWidget(t, {
      files: IMASK,
      controls: '<input name="price">',
      setUp: `IMask(form.price, { mask: Number, radix: ',', thousandsSeparator: '.', mapToRadix: [] })`,
    });
    assert.match((await agent.call('t', { price: '12.50' })).error.issues[0].message, /"1.250"/);
    await agent.call('t', { price: '1.250' });
    assert.deepEqual(sent(), [{ price: '1.250' }]);
  });

  for (const [options, expected] of [
    ['', '2027-05-04'],
    ['altInput: true,', '2027-05-04'],
    [`dateFormat: 'd/m/Y',`, '04/05/2027'],
  ]) {
    test(`flatpickr with { ${options} } sends the date, and refuses a disabled day`, async (t) => {
      const { agent, sent, schema } = await openWidget(t, {
        files: ['flatpickr/dist/flatpickr.js', 'flatpickr/dist/flatpickr.css'],
        controls: '<label for="day">Day</label><input id="day" name="day" required>',
        setUp: `flatpickr('#day', { ${options} disable: [(date) => date.getDay() === 0] })`,
      });
      const { properties, required } = await schema();
      assert.deepEqual(
        [properties, required],
        [{ day: { type: 'string', format: 'date', description: 'Day. YYYY-MM-DD' } }, ['day']],
      );
      for (const day of ['2027-05-02', '2027-02-30', 'soon'])
        assert.equal(codeOf(await agent.call('t', { day })), 'invalid_input', day);
      assert.deepEqual(
        [codeOf(await agent.call('t', { day: '2027-05-04' })), sent()],
        ['ok', [{ day: expected }]],
      );
    });
  }

  for (const [wait, expected] of [
    ['', 'ok'],
    ['.2500ms', 'invalid_input'],
  ]) {
    test(`Alpine's x-model.debounce${wait} gives the value or is not ok`, async (t) => {
      const { agent, bodies } = await openWidget(t, {
        controls: `<div x-data="{ note: '' }" @submit.window.prevent="fetch('/send', { method: 'POST', body: JSON.stringify({ note }) })"><input name="note" x-model.debounce${wait}="note"></div>`,
        setUp: `await import('/lib/alpinejs/dist/cdn.js')`,
      });
      assert.deepEqual(
        [codeOf(await agent.call('t', { note: 'Hello' })), bodies()],
        [expected, wait ? [] : ['{"note":"Hello"}']],
      );
    });
  }

  test('a script that follows typing by its keys keeps its hidden copy in step', async (t) => {
    const controls =
      '<input name="day" onkeyup="form.iso.value = value"><input type="hidden" name="iso" value="old">';
    const { agent, sent } = await openWidget(t, { controls });
    await agent.call('t', { day: '2027-05-04' });
    assert.deepEqual(sent(), [{ day: '2027-05-04', iso: '2027-05-04' }]);
  });
});
