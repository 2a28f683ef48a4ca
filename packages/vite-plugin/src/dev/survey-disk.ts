import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { ResolvedConfig } from 'vite';
import { findFiles } from '../discover.js';
import type { TypedTool } from '../extract/contract.js';
import { pageAt } from '../page.js';
import { htmlInputsOnly, inputsOf } from '../site.js';
import { copiedPages, type Survey, survey } from '../survey.js';

/** Surveys the pages as they are on disk: the build's inputs if it names any, else every HTML file. */
export async function surveyDisk(tools: TypedTool[], config: ResolvedConfig): Promise<Survey> {
  const inputs = inputsOf(config);
  const files = inputs.length
    ? inputs.filter((input) => input.endsWith('.html')).map((input) => resolve(config.root, input))
    : await findFiles(config, ['**/*.html']);
  const pages = await copiedPages(config);
  for (const file of files) {
    // A page may be deleted while the server runs.
    const html = await readFile(file, 'utf8').catch(() => undefined);
    if (html !== undefined) pages.push(pageAt(config.root, file, html));
  }
  return survey(tools, pages, !files.length || !htmlInputsOnly(config), config);
}
