import type { JsonSchema } from '../../types.js';
import { isContainer } from '../is-container.js';

const MOST_LISTED = 100;

export function list(values: unknown[]): string {
  const shown = values.slice(0, MOST_LISTED).map((value) => JSON.stringify(value));
  const hidden = values.length - shown.length;
  return (shown.join(', ') || 'none') + (hidden ? ` and ${hidden} more in the schema` : '');
}

/** What a schema takes, in a few words. */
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
