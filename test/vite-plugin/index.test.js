import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { ROOT } from '../support/server.js';
import { project } from '../support/vite-project.js';

test('virtual:webmcp has types wherever the package is imported, and through menupan/client', (t) => {
  for (const [types, source] of [
    [[], "import 'menupan';"],
    [['menupan/client'], ''],
  ]) {
    const compilerOptions = {
      module: 'esnext',
      moduleResolution: 'bundler',
      noUncheckedSideEffectImports: true,
      noEmit: true,
      types,
    };
    const site = project(t, {
      'tsconfig.json': JSON.stringify({ compilerOptions, files: ['main.ts'] }),
      'main.ts': `import 'virtual:webmcp'; ${source}`,
    });
    const tsc = `${ROOT}node_modules/typescript/bin/tsc`;
    assert.equal(execFileSync(process.execPath, [tsc, '-p', site.root], { encoding: 'utf8' }), '');
  }
});
