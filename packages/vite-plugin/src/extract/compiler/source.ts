import type { SourceFile } from 'typescript/ast';
import type { Place } from '../contract.js';

const texts = new WeakMap<SourceFile, string>();

export function textOf(file: SourceFile): string {
  let text = texts.get(file);
  if (text === undefined) texts.set(file, (text = file.text));
  return text;
}

export function placeAt(file: SourceFile, offset: number): Place {
  const { line, character } = file.getLineAndCharacterOfPosition(offset);
  return { file: file.fileName, line: line + 1, column: character + 1 };
}

export function isLibrary(path: string): boolean {
  return path.includes('/node_modules/');
}

/** One of the compiler's own `lib.*.d.ts`. They are too large to fetch, so they are known by name alone. */
export function isBuiltIn(path: string): boolean {
  return /\/typescript[^/]*\/lib\/lib\.[\w.]*d\.ts$/.test(path);
}

export function withSlashes(path: string): string {
  return path.replaceAll('\\', '/');
}

/** The value under `key`, made on first use. */
export function remember<Key, Value>(
  cache: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  let value = cache.get(key);
  if (value === undefined) cache.set(key, (value = make()));
  return value;
}
