// The drop-in script and its chunks.
import { build } from 'rolldown';

await build({
  input: { webmcp: 'dist/elements/src/drop-in.js' },
  platform: 'browser',
  preserveEntrySignatures: 'allow-extension',
  output: { dir: 'dist/browser', chunkFileNames: '[name]-[hash:6].js', minify: true, comments: false },
});
