// These functions write the small pieces that all generated code is made of.
import { fileURLToPath } from 'node:url';
import { withForwardSlashes } from '../../../site/src/paths.js';

/**
 * The folder of our compiled packages. Generated code imports them by full path, which resolves from any
 * root.
 */
export const OWN_FOLDER: string = withForwardSlashes(fileURLToPath(new URL('../../../', import.meta.url)));

/** Writes a string literal that is safe anywhere, even inside an inline `<script>`. */
export function quote(text: string): string {
  return JSON.stringify(text).replace(
    /[<\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/**
 * Writes JSON data as a call of `JSON.parse`, because in an object literal a `__proto__` key would set the
 * prototype.
 */
export function jsonExpression(value: unknown): string {
  return `JSON.parse(${quote(JSON.stringify(value))})`;
}

export function ownModule(path: string): string {
  return quote(`${OWN_FOLDER}${path}`);
}

/** Writes an expression for one of the values that the runtime keeps on `globalThis` under a symbol. */
export function globalSlot(key: symbol): string {
  return `globalThis[Symbol.for(${quote(key.description!)})]`;
}
