import type { JsonSchema } from '../../../runtime/src/types.js';
import { attr, keywordAttr, type MarkupElement, type PageLookups } from './dom.js';
import { MarkupFault } from './fault.js';

export const PLACEHOLDER: RegExp = /\{([^{}]+)\}/g;

/** Checks an endpoint's markup, and returns its schema with each path placeholder made required. */
export function endpointSchema(element: MarkupElement, schema: JsonSchema, page: PageLookups): JsonSchema {
  if (!/^(get|post|put|patch|delete|)$/.test(keywordAttr(element, 'method')))
    throw new MarkupFault('method', element, 'method');
  const src = attr(element, 'src')!;
  if (!page.mayBeLocal(src)) throw new MarkupFault('origin', element);
  const required = new Set(schema.required);
  for (const { 1: name, index } of src.matchAll(PLACEHOLDER)) {
    if (!Object.hasOwn(schema.properties ?? {}, name!)) throw new MarkupFault('placeholder', element, name);
    if (!src.slice(0, index).includes('?') && schema.properties![name!]!.default === undefined)
      required.add(name!);
  }
  return { ...schema, required: [...required] };
}
