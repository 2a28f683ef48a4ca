import { checkTools, type Finding } from '../../../../runtime/src/checks/index.js';
import { consentNow } from '../../../../runtime/src/consent/gates.js';
import { describe } from '../../../../runtime/src/descriptor.js';
import { OUTCOME_TOOL } from '../../../../runtime/src/pending.js';
import type { Descriptor } from '../../../../runtime/src/types.js';
import type { ListedTool } from '../page-tools.js';

/** The tool as an agent sees it, with safe property names. */
export function descriptorFor(tool: ListedTool): Descriptor {
  const { ours, name, title, description, inputSchema, annotations } = tool;
  return ours ? describe(ours) : { name, title, description, inputSchema: inputSchema ?? {}, annotations };
}

export function findingsFor(tools: ListedTool[], off = ''): Finding[] {
  return checkTools(
    tools.map((tool) => ({
      ...descriptorFor(tool),
      confirm: Boolean(tool.ours && consentNow(tool.ours)),
      unfillable: tool.ours?.unfillable,
    })),
    { off: off?.split(/\s+/) },
  );
}

/** Says where the tool is declared: at a position in a file, by a tag, or by a call. */
export function placeOf({ ours, name }: ListedTool): string {
  const tag = ours?.element?.localName;
  if (ours?.source) return `Declared at ${ours.source}`;
  if (tag === 'webmcp-site') return `Declared by <${tag}>`;
  if (tag) return `Declared by <${tag} ${tag === 'form' ? 'toolname' : 'name'}="${name}">`;
  if (name === OUTCOME_TOOL) return 'Offered by Menupan after a pending call';
  return `Declared by ${ours ? 'register()' : 'document.modelContext.registerTool(), outside Menupan'}`;
}
