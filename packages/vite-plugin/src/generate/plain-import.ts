// Vite wraps each `import('…')` of a build in a preload helper that outweighs our whole feature test. It
// leaves an import alone whose argument does not look like a literal, and the bundler follows it all the same.
import type { Plugin, Rollup } from 'vite';
import { specifierOf } from './ids.js';
import { OWN_FOLDER, quote } from './source.js';

/** Writes the argument of a dynamic import, from its string literal. */
export type Spelling = (literal: string) => string;

const asItIs: Spelling = (literal) => literal;

// Rollup drops parentheses as it parses. Rolldown drops them too early for us, but folds constants.
const unwrapped = (context: Rollup.PluginContext): Spelling =>
  'rolldownVersion' in context.meta ? (literal) => `(0, ${literal})` : (literal) => `(${literal})`;

export function probeCode(context: Rollup.PluginContext): string {
  return `export default () => import(${unwrapped(context)(quote(specifierOf({ kind: 'probe' })))});`;
}

/** The spelling that avoids the helper, if this bundler with these options can follow it. */
export async function plainSpelling(context: Rollup.PluginContext): Promise<Spelling> {
  if (context.environment.config.command !== 'build') return asItIs;
  const probe = await context.load({ id: `\0${specifierOf({ kind: 'probe' })}`, resolveDependencies: true });
  return probe.dynamicallyImportedIds.length ? unwrapped(context) : asItIs;
}

/** Does the same for the imports in our own runtime and elements. */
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
