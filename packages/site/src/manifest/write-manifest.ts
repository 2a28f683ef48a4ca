import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { manifestText } from './build-manifest.js';
import { type Manifest, MANIFEST_FILES } from './manifest.js';

/** Writes the manifest into a site's folder, and returns its files. */
export function writeManifest(dir: string, manifest: Manifest): string[] {
  const files = MANIFEST_FILES.map((name) => join(dir, name));
  mkdirSync(dirname(files[0]!), { recursive: true });
  for (const file of files) writeFileSync(file, manifestText(manifest));
  return files;
}
