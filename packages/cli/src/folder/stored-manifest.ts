import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MANIFEST_FILES, type ManifestTool } from '../../../site/src/manifest/manifest.js';
import { type AnyManifest, type ManifestEntry, parseManifest } from '../manifest-match.js';

export interface StoredManifest {
  file: string;
  /** Missing if the file is not a manifest. */
  content?: AnyManifest;
}

/** The manifest that is in a folder already, from the file that pages link to if there are two. */
export function readStoredManifest(dir: string): StoredManifest | undefined {
  const file = MANIFEST_FILES.map((name) => join(dir, name)).findLast((path) => existsSync(path));
  return file ? { file, content: parseManifest(readFileSync(file)) } : undefined;
}

/** Only a Vite build knows a function's result, and so writes an `outputSchema`. */
export const isTyped = (entry: ManifestEntry): entry is ManifestEntry & ManifestTool =>
  Boolean(entry.outputSchema && entry.description && entry.pages);
