import { DevToolsCalls } from './devtools-calls.js';
import { watchLeaving } from './leaving-frames.js';
import { evaluate, type FrameTree, LATIN_1, type ProtocolTool, type DevToolsSession } from './protocol.js';
import type { PageTool } from './transport.js';

/**
 * What the DevTools events lack: titles, and a schema with Latin-1 letters (é, ß), which Chromium fails to
 * parse. The same question tells whether the page has WebMCP at all.
 */
const SUPPLEMENTS = `document.modelContext && (async () =>
  JSON.stringify(((await document.modelContext.getTools?.().catch(() => [])) ?? []).map((tool) => [
    tool.name + ' ' + tool.description,
    { title: tool.title, inputSchema: ${LATIN_1}.test(JSON.stringify(tool.inputSchema)) ? tool.inputSchema : undefined },
  ])))()`;

type Supplement = Pick<PageTool, 'title' | 'inputSchema'>;

const framesOf = ({ frame, childFrames = [] }: FrameTree): FrameTree['frame'][] => [
  frame,
  ...childFrames.flatMap(framesOf),
];

/** The tools of one DevTools target: a page or an iframe from another site, with the frames in its process. */
export class DevToolsTarget {
  readonly calls: DevToolsCalls;
  readonly #session: DevToolsSession;
  readonly #isLeaving: (frameId: string) => boolean;
  /** By frame, then by name. The target's own frame is first, so its tool wins a shared name. */
  readonly #tools = new Map<string, Map<string, ProtocolTool>>();

  constructor(session: DevToolsSession) {
    this.#session = session;
    this.#isLeaving = watchLeaving(session);
    this.calls = new DevToolsCalls(session);
    session.on('WebMCP.toolsAdded', ({ tools }: { tools: ProtocolTool[] }) => {
      for (const tool of tools) this.#toolsOf(tool.frameId).set(tool.name, tool);
    });
    session.on('WebMCP.toolsRemoved', ({ tools }: { tools: ProtocolTool[] }) => {
      for (const { frameId, name } of tools) this.#tools.get(frameId)?.delete(name);
    });
    // Removals are not announced when a document goes, nor additions when one is restored.
    session.on('Page.frameDetached', ({ frameId }: { frameId: string }) => this.#tools.delete(frameId));
    session.on('Page.frameNavigated', (event: { frame: { id: string; parentId?: string }; type: string }) => {
      if (!event.frame.parentId) this.#tools.clear();
      this.#toolsOf(event.frame.id).clear();
      if (event.type === 'BackForwardCacheRestore') session.send('WebMCP.enable').catch(() => {});
    });
  }

  async start(): Promise<this> {
    this.#toolsOf((await this.#frames())[0]!.id);
    await Promise.all([this.#session.send('Page.enable'), this.#session.send('WebMCP.enable')]);
    return this;
  }

  find(name: string): ProtocolTool | undefined {
    for (const [frameId, tools] of this.#tools) {
      if (tools.has(name)) return this.#isLeaving(frameId) ? undefined : tools.get(name);
    }
    return undefined;
  }

  /** Undefined if the document has no WebMCP. */
  async list(isPage: boolean): Promise<PageTool[] | undefined> {
    const json = await evaluate<string>(this.#session, SUPPLEMENTS).catch(() => '[]');
    if (!json) return undefined;
    const supplements = new Map<string, Supplement>(JSON.parse(json));
    return (await this.#frames()).flatMap(({ id, url }, index) =>
      [...(this.#tools.get(id)?.values() ?? [])].map((tool) =>
        toPageTool(
          tool,
          supplements.get(`${tool.name} ${tool.description}`),
          isPage && !index ? undefined : url,
        ),
      ),
    );
  }

  async #frames(): Promise<FrameTree['frame'][]> {
    return framesOf((await this.#session.send<{ frameTree: FrameTree }>('Page.getFrameTree')).frameTree);
  }

  #toolsOf(frameId: string): Map<string, ProtocolTool> {
    return this.#tools.get(frameId) ?? this.#tools.set(frameId, new Map()).get(frameId)!;
  }
}

function toPageTool(tool: ProtocolTool, { title, ...own }: Supplement = {}, frame?: string): PageTool {
  const { name, description, outputSchema, annotations = {} } = tool;
  const inputSchema = own.inputSchema ?? tool.inputSchema;
  return {
    name,
    ...(title && { title }),
    description,
    ...(inputSchema && { inputSchema }),
    ...(outputSchema && { outputSchema }),
    annotations: {
      readOnlyHint: annotations.readOnly ?? false,
      untrustedContentHint: annotations.untrustedContent ?? false,
      consequentialHint: annotations.consequential ?? false,
    },
    ...(frame !== undefined && { frame }),
    ...(tool.backendNodeId !== undefined && { nativeForm: { autosubmit: annotations.autosubmit ?? false } }),
  };
}
