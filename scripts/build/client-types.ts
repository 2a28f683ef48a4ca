// Types for `virtual:webmcp`: as `menupan/client`, and wherever the package's own types are in use.
import { readFileSync, writeFileSync } from 'node:fs';

writeFileSync(
  'dist/client.d.ts',
  `/** Registers the site's typed tools on a page that Vite does not build. Import it first, for its effect. */
declare module 'virtual:webmcp' {}
`,
);

for (const entry of [
  'dist/runtime/src/index.d.ts',
  'dist/vite-plugin/src/index.d.ts',
  'dist/astro/src/index.d.ts',
])
  writeFileSync(entry, `/// <reference path="../../client.d.ts" />\n${readFileSync(entry, 'utf8')}`);
