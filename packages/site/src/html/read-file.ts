import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import sniffEncoding from 'html-encoding-sniffer';
import { type SitePage, pageAt } from '../pages.js';

/** Reads one of the files that `htmlFilesIn` lists, in the encoding that a browser would read it in. */
export function readHtmlFile(dir: string, name: string): SitePage & { encoding: string } {
  const file = join(dir, name);
  const bytes = readFileSync(file);
  // Hosts serve HTML as UTF-8 unless it says otherwise.
  const encoding = sniffEncoding(bytes, { defaultEncoding: 'UTF-8' });
  return { ...pageAt(dir, file, legacyHookDecode(bytes, encoding.toLowerCase())), encoding };
}
