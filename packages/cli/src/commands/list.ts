import { entriesOf } from '../../../runtime/src/checks/schema-walk.js';
import type { JsonSchema } from '../../../runtime/src/types.js';
import { parseAddress } from '../address.js';
import type { PageTool } from '../session/agent/transport.js';
import { print, printJson } from '../terminal.js';
import { count, oneLine } from '../text.js';
import { visit, type VisitOptions } from '../visit.js';

const VALUES_SHOWN = 8;
const NO_TOOLS_HINT =
  '"menupan suggest" drafts tools for a page that has none. If you expected some, "menupan check" looks for the cause.';

/** Describes a schema's type in a few words, such as `array of string`. */
function typeOf(schema: JsonSchema): string {
  if (Array.isArray(schema.enum)) {
    const values = schema.enum.slice(0, VALUES_SHOWN).map((value) => JSON.stringify(value));
    return (
      values.join(' | ') + (schema.enum.length > VALUES_SHOWN ? ` | … (${schema.enum.length} in all)` : '')
    );
  }
  const branches = entriesOf(schema.anyOf ?? schema.oneOf).map(([, branch]) => typeOf(branch));
  if (!schema.type) return [...new Set(branches)].join(' | ') || (schema.$ref ? 'object' : 'any');
  if (schema.format) return `${[schema.type].flat().join(' | ')} (${schema.format})`;
  return schema.type === 'array'
    ? `array of ${typeOf(schema.items || {})}`
    : [schema.type].flat().join(' | ');
}

function describeTool({ name, description, inputSchema, annotations, frame, nativeForm }: PageTool): string {
  const marks = [
    annotations?.readOnlyHint && 'read-only',
    annotations?.consequentialHint && 'consequential',
    annotations?.untrustedContentHint && 'untrusted content',
    nativeForm && "browser's own form",
    frame && `in iframe ${frame}`,
  ].filter(Boolean);
  const required = [inputSchema?.required].flat();
  const parameters = entriesOf(inputSchema?.properties).map(([key, schema]) => {
    const defaultValue = 'default' in schema ? ` = ${JSON.stringify(schema.default)}` : '';
    const signature = oneLine(`${key}${required.includes(key) ? '' : '?'}: ${typeOf(schema)}${defaultValue}`);
    return `    ${signature}  ${oneLine(String(schema.description ?? ''))}`.trimEnd();
  });
  return [
    name + (marks.length ? `  (${marks.join(', ')})` : ''),
    `  ${oneLine(description)}`,
    ...parameters,
  ].join('\n');
}

export async function run(address: string, options: VisitOptions & { json?: boolean }): Promise<boolean> {
  const { tools, url } = await visit(parseAddress(address), options, async (tab) => ({
    tools: await tab.waitForTools(),
    url: tab.page.url(),
  }));
  if (options.json) printJson(tools);
  else {
    const total = `${count(tools.length, 'tool')} on ${url}`;
    print((tools.length ? [...tools.map(describeTool), total] : [total, NO_TOOLS_HINT]).join('\n\n'));
  }
  return true;
}
