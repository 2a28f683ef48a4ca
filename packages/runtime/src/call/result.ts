// This file serialises a handler's value. Values that JSON would silently turn into `{}` are converted or refused.
import { isContainer } from './is-container.js';

/** Throws a `TypeError` that says what JSON cannot carry. */
export function stringify(value: unknown): string {
  // Converting each object once lets JSON.stringify see a cycle through it.
  const converted = new Map<object, unknown>();
  const json: string | undefined = JSON.stringify(value, (_key, item: unknown) => {
    if (typeof item === 'bigint' || (typeof item === 'number' && !Number.isFinite(item))) return String(item);
    if (!isContainer(item) || Array.isArray(item) || isPlain(item)) return item;
    if (!converted.has(item)) converted.set(item, convert(item));
    return converted.get(item);
  });
  if (json === undefined) throw new TypeError(`it is a ${typeof value}`);
  return json;
}

// The length of the prototype chain is tested, because another frame has a different `Object.prototype`.
function isPlain(item: object): boolean {
  return !Object.getPrototypeOf(Object.getPrototypeOf(item) ?? item);
}

function convert(item: object): unknown {
  if (item instanceof Map) return mapToObject(item);
  if (item instanceof Error) return { ...item, name: item.name, message: item.message };
  const hasFields = !(0 in item) && Object.keys(item).length > 0;
  // A generator may never end, so only what has a size is read out.
  const isList = Symbol.iterator in item && ('size' in item || 'length' in item);
  if (item instanceof Set || (isList && !hasFields)) return [...(item as Iterable<unknown>)];
  if (Object.keys(item).length) return item;
  throw new TypeError(`its ${item.constructor.name} has no public fields`);
}

function mapToObject(map: Map<unknown, unknown>): object {
  const object = Object.fromEntries(map);
  if (Object.keys(object).length < map.size || '[object Object]' in object)
    throw new TypeError('a Map has keys that are the same as text');
  return object;
}
