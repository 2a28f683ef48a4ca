import { existsSync, readFileSync } from 'node:fs';
import type { Plugin } from 'vite';
import { SCRIPT } from '../discover.js';
import type { TypedTool } from '../extract/contract.js';
import { MAY_NAME_A_SCHEMA, referencesOf } from '../extract/references.js';
import type { SiteOf } from '../site.js';
import { type HelpersOf, parseId } from './ids.js';
import { data, OWN_FOLDER, ownModule, quote } from './source.js';

/** Brings a call what it needs besides the tool's function: a Standard Schema, or a method's object. */
export function helpers(siteOf: SiteOf): Plugin {
  return {
    name: 'menupan:helpers',
    enforce: 'pre',
    applyToEnvironment: (environment) => environment.config.consumer === 'client',
    load: {
      filter: { id: /menupan:[\w-]+\/webmcp-helpers$/ },
      async handler(id) {
        const { tools } = await siteOf(this.environment).typed.current();
        return helpersCode(tools.find(({ name }) => name === parseId<HelpersOf>(id)!.tool));
      },
    },
    // Rollup keeps an unchanged module between the builds of a watcher, though a new tool may need its schema.
    shouldTransformCachedModule: ({ id }) =>
      (!id.includes('/node_modules/') &&
        !id.startsWith(OWN_FOLDER) &&
        SCRIPT.test(id) &&
        existsSync(id) &&
        MAY_NAME_A_SCHEMA.test(readFileSync(id, 'utf8'))) ||
      null,
    // The module that declares one may keep it to itself, so its export is added.
    transform: {
      filter: { id: { include: SCRIPT, exclude: /\/node_modules\// } },
      async handler(code, id) {
        if (id.startsWith(OWN_FOLDER)) return undefined;
        const additions = await siteOf(this.environment).typed.additionsTo(id, code);
        return additions.length ? { code: [code, ...additions].join('\n'), map: null } : undefined;
      },
    },
  };
}

/** Only this module imports the code that parses with a Standard Schema, so other tools never load it. */
function helpersCode(tool: TypedTool | undefined): string {
  const references = tool ? referencesOf(tool) : [];
  const lines = references.map(
    ({ file, exportName }, index) => `import { ${quote(exportName)} as value${index} } from ${quote(file)};`,
  );
  const values = references.map(
    ({ path }, index) => `value${index}${path.map((key) => `[${quote(key)}]`).join('')}`,
  );
  if (tool?.receiver) lines.push(`export const receiver = () => ${values.at(-1)};`);
  if (tool?.schemas) {
    const parsers = tool.schemas.map(
      ({ pointer, keepsInput, whenAbsent }, index) =>
        `{ ...${data({ pointer, keepsInput, whenAbsent })}, schema: ${values[index]} }`,
    );
    lines.push(
      `import { parseInput } from ${ownModule('runtime/src/standard/parse-input.js')};`,
      `export const parse = (input, schema, conversions) => parseInput(input, schema, conversions, [${parsers.join(', ')}]);`,
    );
  }
  return lines.join('\n');
}
