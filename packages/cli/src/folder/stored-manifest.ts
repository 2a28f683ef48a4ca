import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MANIFEST_FILES, type ManifestTool } from '../../../site/src/manifest/manifest.js';
import { type AnyManifest, type ManifestEntry, parseManifest } from '../manifest-match.js';

export interface StoredManifest {
  file: string;
  /** Absent if the file is not a manifest. */
  content?: AnyManifest;
}

/**
 * Reads the manifest that a folder already has. If both files exist, it prefers `webmcp.json`, which pages
 * link to.
 */
export function readStoredManifest(dir: string): StoredManifest | undefined {
  const file = MANIFEST_FILES.map((name) => join(dir, name)).findLast((path) => existsSync(path));
  return file ? { file, content: parseManifest(readFileSync(file)) } : undefined;
}

/**
 * Whether the entry is a typed function's. Only those have an `outputSchema`, which the Vite plugin writes.
 */
export const isTyped = (entry: ManifestEntry): entry is ManifestEntry & ManifestTool =>
  Boolean(entry.outputSchema && entry.description && entry.pages);
