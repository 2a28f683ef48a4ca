import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { ROOT } from '../support/server.js';

/** The code blocks of a page whose first line is a comment that names a file, by that name. */
export function examplesIn(page) {
  const text = readFileSync(ROOT + page, 'utf8');
  const blocks = [...text.matchAll(/^```\w+\n((?:\/\/|<!--) ([\w./-]+\.\w+)\b.*\n[^]*?)^```/gm)];
  assert.ok(blocks.length, `${page} has no examples`);
  return Object.fromEntries(blocks.map(([, code, name]) => [name, code]));
}
