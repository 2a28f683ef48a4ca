// In a build, Vite wraps each `import('…')` in a preload helper that is larger than our whole feature test.
// Vite skips an import whose argument does not look like a plain string, such as `import(('…'))`, and the
// bundler still follows it. This file writes our imports in that way.
import type { Plugin, Rollup } from 'vite';
import { specifierOf } from './ids.js';
import { OWN_FOLDER, quote } from './snippets.js';

/** Writes the argument of a dynamic import, from its string literal. */
export type ImportSpelling = (literal: string) => string;

const asItIs: ImportSpelling = (literal) => literal;

// Parentheses are enough for Rollup. Rolldown removes them before Vite looks, so it gets `(0, '…')`, which it
// folds later.
const unwrapped = (context: Rollup.PluginContext): ImportSpelling =>
  'rolldownVersion' in context.meta ? (literal) => `(0, ${literal})` : (literal) => `(${literal})`;

export function probeCode(context: Rollup.PluginContext): string {
  return `export default () => import(${unwrapped(context)(quote(specifierOf({ kind: 'probe' })))});`;
}

/**
 * Returns the spelling that avoids the helper, or the usual one if a probe shows that the bundler cannot
 * follow it.
 */
export async function plainSpelling(context: Rollup.PluginContext): Promise<ImportSpelling> {
  if (context.environment.config.command !== 'build') return asItIs;
  const probe = await context.load({ id: `\0${specifierOf({ kind: 'probe' })}`, resolveDependencies: true });
  return probe.dynamicallyImportedIds.length ? unwrapped(context) : asItIs;
}

/** Rewrites the dynamic imports in our own runtime and elements, so that they avoid the helper too. */
export function plainImports(): Plugin {
  return {
    name: 'menupan:plain-imports',
    apply: 'build',
    enforce: 'post',
    applyToEnvironment: (environment) => environment.config.consumer === 'client',
    transform: {
      filter: { id: /\/(runtime|elements)\/src\/.+\.js$/, code: 'import(' },
      async handler(code, id) {
        if (!id.startsWith(OWN_FOLDER)) return undefined;
        const [spell, { default: MagicString }] = await Promise.all([
          plainSpelling(this),
          import('magic-string'),
        ]);
        const text = new MagicString(code).replace(/(?<=\bimport\()(['"])[^'"]+\1/g, spell);
        return { code: text.toString(), map: text.generateMap({ hires: 'boundary' }) };
      },
    },
  };
}
