import type { JsonSchema } from '../../types.js';
import { isContainer } from '../is-container.js';
import type { OutputUnit } from '@cfworker/json-schema';

const MOST_LISTED = 100;

export function list(values: unknown[]): string {
  const shown = values.slice(0, MOST_LISTED).map((value) => JSON.stringify(value));
  const hidden = values.length - shown.length;
  return (shown.join(', ') || 'none') + (hidden ? ` and ${hidden} more in the schema` : '');
}

/** Describes in a few words what a schema accepts. */
export function expectation(node: JsonSchema | boolean): string {
  if (typeof node === 'boolean') return node ? 'any value' : 'nothing';
  if (node.enum) return `one of ${list(node.enum)}`;
  if ('const' in node) return JSON.stringify(node.const);
  const branches = node.anyOf ?? node.oneOf;
  if (branches) return [...new Set(branches.map(expectation))].join(' or ');
  if (node.properties) {
    const keys = Object.entries(node.properties).map(([key, property]) =>
      property.enum?.length === 1 ? `${key}: ${list(property.enum)}` : key,
    );
    return `object { ${keys.join(', ')} }`;
  }
  if (node.required) return `object with ${list(node.required)}`;
  return [node.type ?? 'a value that fits the schema'].flat().join(' or ');
}

export function preview(value: unknown): string {
  if (isContainer(value)) return Array.isArray(value) ? 'an array' : 'an object';
  return JSON.stringify(typeof value === 'string' && value.length > 40 ? `${value.slice(0, 40)}…` : value);
}

const FORMAT_EXAMPLES: Record<string, string> = {
  date: 'YYYY-MM-DD',
  uri: 'such as https://example.com/',
  time: 'HH:MM:SSZ',
  'date-time': 'YYYY-MM-DDTHH:MM:SSZ, with a time zone',
};

/** Rewrites a validator error to say what is allowed. Errors about other keywords keep the validator's message. */
export function explainKeyword(
  { keywordLocation, error }: Pick<OutputUnit, 'keywordLocation' | 'error'>,
  node: JsonSchema,
  value: unknown,
): string {
  switch (keywordLocation) {
    case '#/type':
    case '#/enum':
    case '#/const':
      return `Expected ${expectation(node)}, but got ${preview(value)}.`;
    case '#/pattern':
      return `Expected text that matches ${String(node.pattern)}.`;
    case '#/format': {
      const example = FORMAT_EXAMPLES[node.format ?? ''];
      return `Expected a valid ${node.format}${example ? ` (${example})` : ''}, but got ${preview(value)}.`;
    }
    case '#/minimum':
      return `Expected at least ${String(node.minimum)}, but got ${preview(value)}.`;
    case '#/maximum':
      return `Expected at most ${String(node.maximum)}, but got ${preview(value)}.`;
    default:
      return error;
  }
}
