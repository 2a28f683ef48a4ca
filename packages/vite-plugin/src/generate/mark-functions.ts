import type MagicString from 'magic-string';
import type { Plugin, Rollup } from 'vite';
import { FUNCTIONS, type Mark } from '../../../runtime/src/typed/keys.js';
import { SCRIPT } from '../discover.js';
import type { SiteOf } from '../plugin-site.js';
import { globalSlot, quote } from './snippets.js';

export type ParsedModule = ReturnType<Rollup.PluginContext['parse']>;

const DEFAULT_NAME = '__menupanDefault';

/**
 * Adds a line to a tool's module that records which function is which tool. `register(fn)` needs that for
 * `@conditional` tools, and the dev server needs it for all. The line goes first, so that code in the same
 * module can already call `register`.
 */
export function markFunctions(siteOf: SiteOf): Plugin {
  return {
    name: 'menupan:mark-functions',
    enforce: 'post',
    applyToEnvironment: (environment) => environment.config.consumer === 'client',
    transform: {
      filter: { id: { include: SCRIPT, exclude: /\/node_modules\// } },
      async handler(code, id) {
        const marked = await siteOf(this.environment).typed.toolsToMarkIn(id);
        if (!marked.length) return undefined;
        const { default: MagicString } = await import('magic-string');
        const text = new MagicString(code);
        const program = this.parse(code);
        const locals = new Map<string, string>();
        const marks = marked.map(({ name, exportName, method, ofInstances, conditional }) => {
          if (!locals.has(exportName)) locals.set(exportName, localName(exportName, program, text));
          const facts = JSON.stringify({ method, ofInstances, conditional } satisfies Omit<Mark, 'get'>);
          return `.set(${quote(name)}, { get: () => ${locals.get(exportName)}, ${facts.slice(1)})`;
        });
        text.appendLeft(
          /^#!.*\n/.exec(code)?.[0].length ?? 0,
          `(${globalSlot(FUNCTIONS)} ??= new Map())${marks.join('')};`,
        );
        return { code: text.toString(), map: text.generateMap({ hires: 'boundary' }) };
      },
    },
  };
}

/** Finds the local name of an export. An anonymous default export is given a name, by editing `text`. */
function localName(exportName: string, program: ParsedModule, text: MagicString): string {
  for (const node of program.body) {
    if (node.type === 'ExportNamedDeclaration' && !node.source) {
      for (const { local, exported } of node.specifiers) {
        const name = 'name' in exported ? exported.name : exported.value;
        if (name === exportName && 'name' in local) return local.name;
      }
    }
    if (node.type === 'ExportDefaultDeclaration' && exportName === 'default') {
      const { declaration } = node;
      const isDeclared =
        declaration.type === 'FunctionDeclaration' || declaration.type === 'ClassDeclaration';
      if (isDeclared && declaration.id) return declaration.id.name;
      // Only `export default` is replaced, because the value may be in parentheses that its node does not
      // include.
      const keywordsEnd = text.original.indexOf('default', node.start) + 'default'.length;
      text.update(node.start, keywordsEnd, `const ${DEFAULT_NAME} =`);
      text.appendLeft(node.end, `;export default ${DEFAULT_NAME};`);
      return DEFAULT_NAME;
    }
  }
  return exportName;
}
