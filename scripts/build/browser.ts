// The drop-in script and its chunks.
import { resolve } from 'node:path';
import { build } from 'rolldown';

await build({
  input: { webmcp: 'dist/elements/src/drop-in.js' },
  platform: 'browser',
  preserveEntrySignatures: 'allow-extension',
  resolve: { alias: { '@lit/reactive-element': resolve('dist/elements/src/drop-in-base.js') } },
  output: { dir: 'dist/browser', chunkFileNames: '[name]-[hash:6].js', minify: true, comments: false },
});
