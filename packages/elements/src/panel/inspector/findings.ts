import { checkTools, type Finding } from '../../../../runtime/src/checks/index.js';
import { consentNow } from '../../../../runtime/src/consent/gates.js';
import { describe } from '../../../../runtime/src/descriptor.js';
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

/** Where the tool is declared: a file position, or the start of its tag. */
export function placeOf({ ours, name }: ListedTool): string {
  const element = ours?.element;
  if (ours?.source) return ours.source;
  if (element)
    return `<${element.localName} ${element.localName === 'form' ? 'toolname' : 'name'}="${name}">`;
  return ours ? 'register()' : 'document.modelContext.registerTool(), outside Menupan';
}
