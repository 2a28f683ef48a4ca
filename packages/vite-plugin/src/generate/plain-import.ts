import type { Plugin } from 'vite';
import { GENERATED_ID } from './ids.js';
import { OWN_FOLDER } from './source.js';

// As long as `import`, so that source maps hold without a new one.
const DISGUISE = '_$imp_';

/** Disguises each `import("…")` in code of ours, which holds those characters nowhere else. */
function disguiseImports(code: string): string {
  return code.replace(/\bimport(?=\(['"])/g, () => DISGUISE);
}

/**
 * Vite wraps each `import()` in a preload helper that outweighs our whole feature test. Ours pass that step
 * in disguise and are restored after it, so the bundler still splits and hashes them as usual.
 */
export function plainImports(): Plugin[] {
  const ownFiles = new RegExp(`^${OWN_FOLDER.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')}(runtime|elements)/src/`);
  return [
    {
      name: 'menupan:disguise-imports',
      apply: 'build',
      transform: {
        filter: { id: ownFiles, code: 'import(' },
        handler: (code) => ({ code: disguiseImports(code), map: null }),
      },
    },
    {
      name: 'menupan:restore-imports',
      apply: 'build',
      transform: {
        order: 'post',
        filter: { id: [ownFiles, GENERATED_ID], code: DISGUISE },
        handler: (code) => ({ code: code.replace(/_\$imp_(?=\(['"])/g, 'import'), map: null }),
      },
    },
  ];
}

/** A dynamic import, in generated code, that a build leaves without the preload helper. */
export function plainImport(literal: string, build: boolean): string {
  return `${build ? DISGUISE : 'import'}(${literal})`;
}
