// Pieces of generated code.
import { fileURLToPath } from 'node:url';
import { slashed } from '../../../site/src/paths.js';

/** Our compiled packages. Generated code imports by full path, so the user's root need not resolve us. */
export const OWN_FOLDER: string = slashed(fileURLToPath(new URL('../../../', import.meta.url)));

/** A string literal that stays text wherever the code ends up, an inline `<script>` included. */
export function quote(text: string): string {
  return JSON.stringify(text).replace(
    /[<\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** An expression for JSON data. In an object literal, a `__proto__` key would set the prototype. */
export function data(value: unknown): string {
  return `JSON.parse(${quote(JSON.stringify(value))})`;
}

export function ownModule(path: string): string {
  return quote(`${OWN_FOLDER}${path}`);
}

/** An expression for one of the runtime's slots on `globalThis`. */
export function globalSlot(key: symbol): string {
  return `globalThis[Symbol.for(${quote(key.description!)})]`;
}
