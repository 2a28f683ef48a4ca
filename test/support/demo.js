import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { ROOT, serve, STRICT_CSP } from './server.js';

/** Builds the demo into `dir`, and serves it under a strict CSP. */
export async function serveDemo() {
  const dir = mkdtempSync(join(tmpdir(), 'menupan-demo-'));
  await build({
    configFile: `${ROOT}vite.config.ts`,
    logLevel: 'warn',
    build: { outDir: dir, emptyOutDir: true },
  });
  const site = await serve({ dir, headers: STRICT_CSP });
  return { url: site.url, dir, close: () => site.close().then(() => rmSync(dir, { recursive: true })) };
}
