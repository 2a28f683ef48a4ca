import { readFileSync } from 'node:fs';
import type { BrowserContextOptions } from 'playwright-core';
import * as v from 'valibot';

export type StorageState = Exclude<BrowserContextOptions['storageState'], string | undefined>;

/** Playwright checks the entries itself, but it would accept any other JSON file as an empty state. */
const StorageStateShape = v.pipe(
  v.string(),
  v.parseJson(),
  v.union([
    v.looseObject({ cookies: v.array(v.unknown()) }),
    v.looseObject({ origins: v.array(v.unknown()) }),
  ]),
);

/** Reads the file that `--storage-state` names. It holds secrets, so no message quotes it. */
export function readStorageState(file: string): StorageState {
  const advice = `Save one with "npx playwright open --save-storage=<file> <url>".`;
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file));
  } catch (error) {
    const cause =
      error instanceof TypeError
        ? 'is not UTF-8'
        : `cannot be read (${(error as NodeJS.ErrnoException).code})`;
    throw new Error(`The storage state ${file} ${cause}. ${advice}`, { cause: error });
  }
  const parsed = v.safeParse(StorageStateShape, text);
  if (parsed.success) return parsed.output as StorageState;
  throw new Error(`${file} is not a storage state, which is JSON with "cookies" and "origins". ${advice}`);
}
