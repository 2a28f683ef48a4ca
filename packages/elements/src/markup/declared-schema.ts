import type { JsonSchema } from '../../../runtime/src/types.js';
import { attr, collapseSpaces, hasAttr, keywordAttr, type MarkupElement } from './dom.js';
import { MarkupFault } from './fault.js';

const FORMATS: Record<string, string> = { date: 'date', email: 'email', url: 'uri' };

/** Returns the author's schema: the `inputSchema` property, or else a JSON script, or else the `<webmcp-param>`s. */
export function declaredSchema(
  tool: MarkupElement,
  [script]: MarkupElement[],
  params: MarkupElement[],
  property?: JsonSchema,
): JsonSchema {
  if (!property && !script) return paramsSchema(params);
  let schema: JsonSchema | null;
  try {
    schema = property ?? JSON.parse(script!.textContent!.trim());
  } catch (error) {
    throw new MarkupFault('json', tool, (error as Error).message);
  }
  if (schema?.type !== 'object' && (schema?.type || !schema?.properties))
    throw new MarkupFault('schema', tool);
  return { type: 'object', ...schema };
}

function paramsSchema(params: MarkupElement[]): JsonSchema {
  const properties = new Map<string, JsonSchema>();
  const required: string[] = [];
  for (const param of params) {
    const name = collapseSpaces(attr(param, 'name'));
    if (!name || properties.has(name)) throw new MarkupFault('param-name', param);
    properties.set(name, paramSchema(param));
    if (hasAttr(param, 'required')) required.push(name);
  }
  return {
    type: 'object',
    properties: Object.fromEntries(properties),
    required,
    additionalProperties: false,
  };
}

/** Builds the schema of one `<webmcp-param>`. On a form, the field's type is passed as `written`. */
export function paramSchema(
  param: MarkupElement,
  written: string = keywordAttr(param, 'type') || 'string',
): JsonSchema {
  if (!/^(string|number|integer|boolean|array|date|email|url)$/.test(written))
    throw new MarkupFault('param-type', param, 'type');
  const isList = written === 'array';
  const type = isList || FORMATS[written] ? 'string' : written;

  /** Parses an attribute, and turns any error into a `MarkupFault` that names it. */
  const read = <T>(name: string, parse: (text: string) => T): T | undefined => {
    const text = attr(param, name);
    try {
      return text === null ? undefined : parse(text);
    } catch {
      throw new MarkupFault('param-value', param, name);
    }
  };
  const options = read('options', (text) => split(text).map((item) => parseAs(type, item)));
  const option = (text: string): unknown =>
    ensure(parseAs(type, text), (value) => options?.includes(value) ?? true);
  const item: JsonSchema = {
    type,
    format: FORMATS[written],
    enum: options,
    // As on an <input>, the whole value must match.
    pattern: read('pattern', (text) => `^(?:${new RegExp(text, 'u').source})$`),
  };
  const [min, max] = ['min', 'max'].map((name) =>
    read(name, (text) => parseAs(type === 'string' ? 'integer' : 'number', text)),
  );
  const bounds = isList
    ? { minItems: min, maxItems: max }
    : type === 'string'
      ? { minLength: min, maxLength: max }
      : { minimum: min, maximum: max };
  return {
    ...(isList ? { type: 'array', items: item } : item),
    ...bounds,
    description: collapseSpaces(attr(param, 'description')) || undefined,
    default: read('default', (text) => (isList ? split(text).map(option) : option(text))),
  };
}

/** Splits a JSON array, or a list with commas, into its items. */
function split(text: string): string[] {
  const items: unknown[] = text.trim().startsWith('[')
    ? JSON.parse(text)
    : text.split(',').map(collapseSpaces).filter(Boolean);
  return ensure(items.map(String), ({ length }) => length > 0);
}

function parseAs(type: string, text: string): unknown {
  if (type === 'string') return text;
  const word = text.trim().toLowerCase();
  if (type === 'boolean') return ensure(word, () => /^(true|false)$/.test(word)) === 'true';
  return ensure(Number(word || NaN), type === 'integer' ? Number.isInteger : Number.isFinite);
}

function ensure<T>(value: T, holds: (value: T) => boolean): T {
  if (!holds(value)) throw new TypeError();
  return value;
}
