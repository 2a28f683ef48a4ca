import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import webmcp from 'menupan/vite';
import sirv from 'sirv';
import { defineConfig, type Plugin } from 'vite';
import { fareAlerts } from './demo/fare-alerts.js';

const root = join(import.meta.dirname, 'demo');

/** Puts the drop-in script at /menupan/, as a static site does by copying the folder. */
function dropIn(): Plugin {
  const folder = dirname(createRequire(import.meta.url).resolve('menupan/dist/browser/webmcp.js'));
  return {
    name: 'demo:drop-in',
    configureServer(server) {
      server.middlewares.use('/menupan', sirv(folder, { dev: true }));
    },
    generateBundle() {
      for (const file of readdirSync(folder)) {
        this.emitFile({
          type: 'asset',
          fileName: `menupan/${file}`,
          source: readFileSync(join(folder, file)),
        });
      }
    },
  };
}

export default defineConfig({
  root,
  appType: 'mpa',
  plugins: [
    webmcp({ manifest: { name: 'Hanul Travel', description: 'Flights, travel goods and city guides.' } }),
    dropIn(),
    fareAlerts(),
  ],
  build: { rolldownOptions: { input: [join(root, 'index.html'), join(root, 'ko/index.html')] } },
});
