import { readFileSync } from 'node:fs';
import { ROOT } from '../support/server.js';

/** The first block of code under a heading of the recipes page, so that tests run what the docs show. */
export function recipe(heading) {
  const [, section] = readFileSync(`${ROOT}docs/recipes.md`, 'utf8').split(`\n## ${heading}\n`);
  return /^```\w+\n(.*?)^```/ms.exec(section)[1];
}
