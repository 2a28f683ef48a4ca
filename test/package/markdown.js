import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { ROOT } from '../support/server.js';

const FENCED = /^```(\w*)\n([^]*?)^```$/gm;

const read = (page) => readFileSync(ROOT + page, 'utf8');

/** The code blocks of a page, in order. */
export const blocksIn = (page) =>
  [...read(page).matchAll(FENCED)].map(([, language, code]) => ({ language, code }));

/** A page without its code blocks. */
export const proseOf = (page) => read(page).replace(FENCED, '');

/** The code blocks of a page whose first line is a comment that names a file, by that name. */
export function examplesIn(page) {
  const examples = blocksIn(page).flatMap(({ code }) => {
    const name = /^(?:\/\/|<!--) ([\w./-]+\.\w+)\b/.exec(code)?.[1];
    return name ? [[name, code]] : [];
  });
  assert.ok(examples.length, `${page} has no examples`);
  return Object.fromEntries(examples);
}
