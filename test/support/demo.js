import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, preview } from 'vite';
import { ROOT, STRICT_CSP } from './server.js';

/** Builds the demo into `dir`, and serves it as `vite preview` does, under a strict CSP. */
export async function serveDemo() {
  const dir = mkdtempSync(join(tmpdir(), 'menupan-demo-'));
  const config = {
    configFile: `${ROOT}vite.config.ts`,
    logLevel: 'warn',
    build: { outDir: dir, emptyOutDir: true },
  };
  await build(config);
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0, headers: STRICT_CSP } });
  const url = `http://127.0.0.1:${server.httpServer.address().port}`;
  return { url, dir, close: () => server.close().then(() => rmSync(dir, { recursive: true })) };
}
