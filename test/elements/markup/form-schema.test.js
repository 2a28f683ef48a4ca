// Each case holds the schema that Chromium's own forms give. That is the floor.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import Ajv from 'ajv/dist/2020.js';
import { describe } from '../../../dist/runtime/src/descriptor.js';
import { readPageMarkup } from '../../../dist/site/src/html/read-page.js';
import { openMarkup } from '../../support/markup-site.js';

const cases = JSON.parse(readFileSync(new URL('cases/forms.json', import.meta.url), 'utf8'));

/** Secrets and honeypots, which native lists. */
const LEFT_OUT = {
  'type-password': ['a'],
  'pattern-other-types': ['password'],
  'sensitive-autocomplete': ['cc', 'otp', 'pw'],
  'not-rendered': ['a', 'b', 'c', 'd'],
  'hidden-described': ['a'],
};
/** Disabled and placeholder options, which native lists. */
const UNOFFERED = {
  'select-placeholder': [''],
  'select-disabled-option': ['', 'x'],
  'select-optgroup': ['k'],
};
/** Where native is wrong: browsers ignore a pattern on a number, and `step="any"` allows fractions. */
const NATIVE_FAULTS = { 'pattern-other-types': 'number.pattern', 'range-offset-any': 'b.multipleOf' };
/** What native drops, as JSON that ours must contain. */
const ADDED = {
  'type-email': '"format":"email"',
  'type-url': '"format":"uri"',
  'text-length': '"minLength":2,"maxLength":5',
  'text-pattern-title': '"pattern":"^(?:a|b)$"',
  'text-default-value': '"default":"hello"',
  'date-min-max': 'min 2027-01-01, max 2027-12-31',
  'number-step-offset': 'In steps of 2 from 1',
  datalist: 'Suggestions: \\"x\\"; \\"y\\"',
  'radio-fieldset-legend': 'Shipping',
  'aria-label': 'Query',
  'aria-labelledby': 'Query',
  'aria-describedby': 'Help',
  'label-markup': '"description":"First name after"',
  'checkbox-hidden-fallback': '"a":{"type":"boolean"}',
  'duplicate-brackets': '"maxItems":2',
  'named-buttons': '"enum":["save","delete"]',
  'custom-element': 'Custom',
};

const words = (text = '') => text.replace(/\(?Dates MUST.*|\*Error!b\{\}/, '').match(/[\p{L}\d]+/gu) ?? [];

function assertCovers(ours, native, id, name) {
  const text = JSON.stringify(ours).toLowerCase();
  const isFault = (keyword) => NATIVE_FAULTS[id] === `${name}.${keyword}`;
  assert.equal(ours.type.replace('integer', 'number'), native.type);
  for (const keyword of ['minimum', 'maximum', 'uniqueItems'])
    if (keyword in native) assert.equal(ours[keyword], native[keyword]);
  if (native.multipleOf && !isFault('multipleOf'))
    assert.equal(ours.multipleOf ?? (ours.type === 'integer' && 1), native.multipleOf);
  if (native.pattern && !isFault('pattern'))
    assert.ok((ours.pattern ?? ours.description).includes(native.pattern));
  if (native.format) assert.ok(ours.format === native.format || ours.pattern);
  const offered =
    (native.items ?? native).anyOf?.filter((option) => !UNOFFERED[id]?.includes(option.const)) ?? [];
  assert.deepEqual((ours.items ?? ours).enum ?? [], [...new Set(offered.map((option) => option.const))]);
  const titles = id === 'select-no-values' ? ['Lbl'] : offered.map(({ title }) => title);
  for (const word of [native.description, ...titles].flatMap((label) => words(label)))
    assert.ok(text.includes(word.toLowerCase()), word);
}

for (const { id, html, native } of cases.filter((form) => form.id !== 'shadow-form-closed')) {
  test(`${id}: the schema says at least what native's does`, () => {
    const [tool] = readPageMarkup(html).tools;
    assert.equal(Boolean(tool), Boolean(native));
    if (!native) return;
    const ours = new Map(
      Object.entries(tool.inputSchema.properties).map(([name, schema]) => [name.trim(), schema]),
    );
    new Ajv({ strict: false, validateFormats: false }).compile(tool.inputSchema);
    for (const [name, schema] of Object.entries(native.properties)) {
      assert.equal(ours.has(name), !LEFT_OUT[id]?.includes(name), name);
      if (ours.has(name)) assertCovers(ours.get(name), schema, id, name);
    }
    // A field that is filled in already is never required.
    for (const name of native.required)
      assert.equal(
        tool.inputSchema.required.includes(name),
        ours.has(name) && !('default' in ours.get(name)),
      );
    if (id in ADDED) assert.ok(JSON.stringify(tool.inputSchema).includes(ADDED[id]));
  });
}

test('the browser reads every case as the build does', async (t) => {
  const { page } = await openMarkup(t, '<main></main>', { host: 'minimal' });
  await page.evaluate(() => customElements.whenDefined('webmcp-tool'));
  for (const { id, html } of cases) {
    const live = await page.evaluate(async (markup) => {
      const main = document.querySelector('main');
      main.setHTMLUnsafe(markup);
      const script = main.querySelector('script');
      if (script) main.append(Object.assign(document.createElement('script'), { text: script.text }));
      await new Promise((resolve) => setTimeout(resolve));
      return JSON.stringify((await minimalHost.getTools()).map(({ inputSchema }) => inputSchema));
    }, html);
    assert.equal(
      live,
      JSON.stringify(readPageMarkup(html).tools.map((tool) => describe(tool).inputSchema)),
      id,
    );
  }
});
