// TypeScript lets a value hold more than its type lists, such as the `passwordHash` of a row typed as `User`.
import { ToolError } from '../../tool-error.js';
import {
  asJsonSeesIt,
  entriesAt,
  isFieldsType,
  isIterated,
  isListType,
  isObject,
  type List,
  type Outline,
  type OutlineFields,
} from './outline.js';
import { createUnionReader } from './unions.js';

const DEEPEST = 1000;

/** A copy of a function's result that holds only what its type declares. */
export function trimResult(result: unknown, outline: Outline): unknown {
  const typesOf = createUnionReader(outline);

  const trim = (given: unknown, entries: number[], path: string[]): unknown => {
    const alternatives = [...new Set(entries)].flatMap((entry) => outline[entry]!);
    if (alternatives.includes('any')) return given;
    if (alternatives.every((alternative) => alternative === 'undefined')) return undefined;
    const value = asJsonSeesIt(given);
    if (!isObject(value)) return value;
    if (path.length > DEEPEST) throw unsendable('it is circular');

    const isList = isIterated(value) && alternatives.some(isListType);
    const candidates = alternatives.filter<List | OutlineFields>(isList ? isListType : isFieldsType);
    const meant = candidates.length > 1 ? typesOf(value, candidates) : candidates;
    const child = (item: unknown, key: string): unknown => {
      const declared = meant.flatMap((type) => entriesAt(type, key));
      return trim(item, declared, [...path, key]);
    };

    const hasIndex = candidates.some((type) => 'others' in type);
    // An array is also valid for `Record<number, T>`, and PHP serialises an empty object as an array.
    if (isList || (Array.isArray(value) && (hasIndex || !value.length))) {
      const items = [...(value as Iterable<unknown>)].map((item, index) => child(item, String(index)));
      // Items past the end of a tuple's type are dropped.
      return items.filter((_, index) => candidates.some((type) => entriesAt(type, String(index)).length));
    }
    if (!candidates.length || Array.isArray(value))
      throw unsendable(`${['result', ...path].join('.')} is not of its declared type`);
    if (value instanceof Map)
      return new Map([...value].map(([key, item]) => [key, child(item, String(key))]));

    // A declared field may be a getter of the value's class.
    const declared = (meant as OutlineFields[]).flatMap(({ fields }) => Object.keys(fields));
    const keys = [...new Set([...Object.keys(value), ...declared])].filter((key) =>
      meant.some((type) => entriesAt(type, key).length),
    );
    return Object.fromEntries(keys.map((key) => [key, child(value[key], key)]));
  };

  return trim(result, [0], []);
}

function unsendable(cause: string): ToolError {
  return new ToolError(`The action ran, but its result cannot be sent as JSON (${cause}). Do not repeat it.`);
}
