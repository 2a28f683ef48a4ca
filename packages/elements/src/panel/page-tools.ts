import type { WebMCP } from 'webmcp-types';
import { hub } from '../../../runtime/src/hub.js';
import type { Tool } from '../../../runtime/src/tool.js';
import type { Descriptor } from '../../../runtime/src/types.js';

/** A tool of this page, whoever registered it. */
export interface ListedTool extends Descriptor {
  /** Set when it goes through our pipeline. */
  ours?: Tool;
  /** The host's own entry, for a tool that is not ours and is registered now. */
  hosted?: WebMCP.Tool;
}

/** Lists Menupan's tools, then those that the page registered by itself. Tools that are switched off stay listed. */
export async function listPageTools(): Promise<ListedTool[]> {
  const hosted = await hostedTools();
  const tools = new Map<string, ListedTool>();
  for (const { offers, published } of hub().slots.values()) {
    const [ours] = offers;
    if (ours && (published || hub().off)) tools.set(ours.name, { ...descriptorOf(ours), ours });
  }
  for (const tool of hosted)
    if (!tools.has(tool.name)) tools.set(tool.name, { ...descriptorOf(tool as Descriptor), hosted: tool });
  return [...tools.values()];
}

// Not every host can list its tools, and one that a policy forbids rejects.
async function hostedTools(): Promise<WebMCP.Tool[]> {
  const tools = await document.modelContext?.getTools?.().catch(() => []);
  return tools?.filter((tool) => (tool.source ?? tool.window ?? window) === window) ?? [];
}

function descriptorOf({
  name,
  title,
  description,
  inputSchema,
  outputSchema,
  annotations,
}: Descriptor): Descriptor {
  return { name, title, description, inputSchema, outputSchema, annotations };
}
