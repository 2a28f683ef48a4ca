import { existsSync, readFileSync } from 'node:fs';
import type { Plugin } from 'vite';
import { SCRIPT } from '../discover.js';
import type { TypedTool } from '../extract/contract.js';
import { MAY_NAME_A_SCHEMA, valuesNeededBy } from '../extract/call-needs.js';
import type { SiteOf } from '../plugin-site.js';
import { type HelpersModule, parseId } from './ids.js';
import { jsonExpression, OWN_FOLDER, ownModule, quote } from './snippets.js';

/**
 * Generates the module that imports what a call needs besides its function: Standard Schemas, or a method's
 * object.
 */
export function callHelpers(siteOf: SiteOf): Plugin {
  return {
    name: 'menupan:helpers',
    enforce: 'pre',
    applyToEnvironment: (environment) => environment.config.consumer === 'client',
    load: {
      filter: { id: /menupan:[\w-]+\/webmcp-helpers$/ },
      async handler(id) {
        const { tools } = await siteOf(this.environment).typed.current();
        return helpersCode(tools.find(({ name }) => name === parseId<HelpersModule>(id)!.tool));
      },
    },
    // A watched Rollup build reuses an unchanged module, but a new tool may need that module to export its
    // schema.
    shouldTransformCachedModule: ({ id }) =>
      (!id.includes('/node_modules/') &&
        !id.startsWith(OWN_FOLDER) &&
        SCRIPT.test(id) &&
        existsSync(id) &&
        MAY_NAME_A_SCHEMA.test(readFileSync(id, 'utf8'))) ||
      null,
    // The author need not export a schema or a method's object, so the missing exports are added here.
    transform: {
      filter: { id: { include: SCRIPT, exclude: /\/node_modules\// } },
      async handler(code, id) {
        if (id.startsWith(OWN_FOLDER)) return undefined;
        const additions = await siteOf(this.environment).typed.exportsToAddTo(id, code);
        return additions.length ? { code: [code, ...additions].join('\n'), map: null } : undefined;
      },
    },
  };
}

/**
 * Only this generated module imports the Standard Schema parser, so tools without such a schema never load
 * it.
 */
function helpersCode(tool: TypedTool | undefined): string {
  const needed = tool ? valuesNeededBy(tool) : [];
  const lines = needed.map(
    ({ file, exportName }, index) => `import { ${quote(exportName)} as value${index} } from ${quote(file)};`,
  );
  const values = needed.map(
    ({ path }, index) => `value${index}${path.map((key) => `[${quote(key)}]`).join('')}`,
  );
  if (tool?.receiver) lines.push(`export const receiver = () => ${values.at(-1)};`);
  if (tool?.schemas) {
    const parsers = tool.schemas.map(
      ({ pointer, keepsInput, whenAbsent }, index) =>
        `{ ...${jsonExpression({ pointer, keepsInput, whenAbsent })}, schema: ${values[index]} }`,
    );
    lines.push(
      `import { parseInput } from ${ownModule('runtime/src/standard/parse-input.js')};`,
      `export const parse = (input, schema, conversions) => parseInput(input, schema, conversions, [${parsers.join(', ')}]);`,
    );
  }
  return lines.join('\n');
}
