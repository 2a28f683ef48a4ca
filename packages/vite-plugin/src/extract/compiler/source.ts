import type { SourceFile } from 'typescript/ast';
import type { Place } from '../contract.js';

export function placeAt(file: SourceFile, offset: number): Place {
  const { line, character } = file.getLineAndCharacterOfPosition(offset);
  return { file: file.fileName, line: line + 1, column: character + 1 };
}

export function isLibraryFile(path: string): boolean {
  return path.includes('/node_modules/');
}

/**
 * Whether a file is one of the compiler's `lib.*.d.ts`. They are too large to fetch, so their types are known
 * by name.
 */
export function isBuiltInFile(path: string): boolean {
  return /\/typescript[^/]*\/lib\/lib\.[\w.]*d\.ts$/.test(path);
}
