import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { openMarkup } from '../../support/markup-site.js';

const text = fc.string({ unit: fc.constantFrom(...'ab1 @.,&=+%<"\n한😀é'), maxLength: 6 });
const number = fc.oneof(
  fc.integer({ min: -20, max: 120 }),
  fc.integer({ min: -1e9, max: 1e9 }).map((cents) => cents / 100),
);
const two = (max) => fc.integer({ min: 0, max }).map((part) => String(part).padStart(2, '0'));
const joined = (...parts) =>
  fc
    .tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part)))
    .map((all) => all.join(''));
const control = (markups, value) => fc.record({ markup: fc.constantFrom(...markups), value });
const inputs = (...attributes) => attributes.map((rest) => `<input name="a" ${rest}>`);

const TYPED = fc.oneof(
  control(
    [
      ...inputs(
        '',
        'required',
        'maxlength="4"',
        'minlength="3"',
        'pattern="[a-z]+"',
        'type="search"',
        'type="tel"',
      ),
      '<textarea name="a" maxlength="5"></textarea>',
    ],
    text,
  ),
  control(
    inputs('type="email"', 'type="email" multiple'),
    joined(fc.constantFrom('', ' '), 'kim@example.com', fc.constantFrom('', ' ', ',a@b.co')),
  ),
  control(
    inputs(
      'type="number"',
      'type="number" step="0.01"',
      'type="number" step="any"',
      'type="number" min="1" step="2"',
      'type="range"',
      'type="range" min="1" step="3"',
    ),
    number,
  ),
  control(inputs('type="date"', 'type="date" min="2027-06-01"'), joined('2027-', two(13), '-', two(32))),
  control(
    inputs('type="time"', 'type="time" step="900"'),
    joined(two(24), ':', fc.constantFrom('00', '15', '17', '60')),
  ),
  control(inputs('type="week"'), joined('2027-W', two(54))),
  control(inputs('type="color"'), joined('#', two(99), fc.constantFrom('abcd', 'ab', 'zzzz'))),
);

const form = (markup) =>
  `<form onsubmit="event.preventDefault(); event.respondWith?.(sent = new FormData(this).get('a'))">${markup}</form>`;

test('a value is submitted exactly as a person would have typed it, or refused; never altered', async (t) => {
  const { page, agent } = await openMarkup(
    t,
    '<webmcp-tool name="t" description="Test." autosubmit></webmcp-tool><main></main>',
    { host: 'minimal' },
  );
  const counts = { sent: 0, refused: 0 };
  await fc.assert(
    fc.asyncProperty(TYPED, async ({ markup, value }) => {
      await page.evaluate((html) => {
        window.sent = undefined;
        for (const box of document.querySelectorAll('webmcp-tool,main')) box.innerHTML = html;
      }, form(markup));
      const reply = await agent.call('t', { a: value });
      counts[reply.ok ? 'sent' : 'refused']++;
      if (!reply.ok) {
        assert.deepEqual(
          [reply.error.code, reply.error.issues[0].path, await page.evaluate('sent')],
          ['invalid_input', 'a', undefined],
        );
        return;
      }
      const twin = page.locator('main [name=a]');
      await twin.fill(String(value));
      const typed = await twin.evaluate((field) => [field.validity.valid, new FormData(field.form).get('a')]);
      assert.deepEqual([true, reply.result], typed);
      // Browsers drop the spaces around a typed address.
      assert.equal(reply.result, markup.includes('email') ? value.trim() : String(value));
    }),
    { seed: 20270102, numRuns: 200 },
  );
  assert.ok(counts.sent > 50 && counts.refused > 50, JSON.stringify(counts));
});
