import type { JsonSchema } from '../../../runtime/src/types.js';
import { own, PRESSABLE, type Scripted, type SourceReading } from './declaration.js';
import { declaredSchema } from './declared-schema.js';
import { attr, has, keyword, type MarkupElement, matches, type Page } from './dom.js';
import { endpointSchema } from './endpoint-schema.js';
import { Fault } from './fault.js';
import { isDisabled, readForm } from './fields.js';
import { keyOf, repeatedSchema } from './repeated-schema.js';

const REGION_INPUT: JsonSchema = {
  type: 'object',
  properties: {
    offset: { type: 'integer', minimum: 0, description: 'The nextOffset of the last result, to read on' },
  },
  additionalProperties: false,
};

/** Reads any source but a single form. Throws a `Fault` if the markup is wrong. */
export function readOtherSource(
  element: MarkupElement,
  targets: MarkupElement[],
  page: Page,
  scripted: Scripted = {},
): SourceReading {
  const params = own(element, 'webmcp-param');
  const scripts = own(element, 'script[type="application/json" i]').filter(
    (script) => script.parentElement === element,
  );
  const declared = (): JsonSchema => declaredSchema(element, scripts, params, scripted.inputSchema);
  if (scripted.execute) return ['script', declared()];
  if (keyword(element, 'use')) return ['typed'];
  if (keyword(element, 'src')) return ['endpoint', endpointSchema(element, declared())];

  const [target] = targets;
  const key = attr(element, 'key');
  if (target && key) {
    const schema = repeatedSchema(
      targets.filter((form) => matches(form, 'form')),
      key,
      page,
    );
    if (schema) return ['repeated-forms', schema];
    if (matches(target, 'form') && keyOf(readForm(target, page), key) !== undefined) return [];
    throw new Fault('key', element, 'key');
  }
  if (targets.length > 1) throw new Fault('several', element);
  if (target && !matches(target, PRESSABLE)) throw new Fault('target', element, 'target');
  if (target) return isDisabled(target) ? [] : ['button'];

  const schema = declared();
  const awaitsMore = key || has(element, 'target') || params.length || scripts.length;
  return has(element, 'result-from') && !awaitsMore ? ['region', REGION_INPUT] : [undefined, schema];
}
