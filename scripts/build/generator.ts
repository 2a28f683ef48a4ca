// ts-json-schema-generator's type model and formatter, without the compiler that the rest of it needs.
import { rmSync } from 'node:fs';
import { build } from 'rolldown';
import { licenses } from '../licenses.js';

const file = 'dist/vite-plugin/src/extract/schema/generator.js';

await build({
  input: file,
  platform: 'node',
  plugins: [
    licenses(),
    {
      name: 'without-typescript',
      resolveId: (id) => (id === 'typescript' ? '\0typescript' : undefined),
      load: (id) => (id === '\0typescript' ? 'export default {};' : undefined),
    },
  ],
  output: { file, comments: false },
});

// Its declarations name a package that users do not have.
rmSync(file.replace(/js$/, 'd.ts'));
