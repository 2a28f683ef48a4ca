import type { CDPSession } from 'playwright-core';
import { DevToolsCalls } from './devtools-calls.js';
import { watchNavigatingFrames } from './navigating-frames.js';
import { evaluate, type FrameTree, LATIN_1, type ProtocolTool } from './protocol.js';
import type { PageTool } from './transport.js';

/**
 * A script that asks the page for what the DevTools events lack: each tool's title, and any schema with
 * Latin-1 letters, which Chromium drops. Its value is undefined if the page has no WebMCP.
 */
const READ_SUPPLEMENTS = `document.modelContext && (async () =>
  JSON.stringify(((await document.modelContext.getTools?.().catch(() => [])) ?? []).map((tool) => [
    tool.name + ' ' + tool.description,
    { title: tool.title, inputSchema: ${LATIN_1}.test(JSON.stringify(tool.inputSchema)) ? tool.inputSchema : undefined },
  ])))()`;

type Supplement = Pick<PageTool, 'title' | 'inputSchema'>;

const framesOf = ({ frame, childFrames = [] }: FrameTree): FrameTree['frame'][] => [
  frame,
  ...childFrames.flatMap(framesOf),
];

/**
 * Tracks the tools of one DevTools target. A target is a page, or an iframe from another site, together with
 * the frames that share its process.
 */
export class DevToolsTarget {
  readonly calls: DevToolsCalls;
  readonly #session: CDPSession;
  readonly #isNavigating: (frameId: string) => boolean;
  /**
   * The tools by frame id, then by name. The target's own frame comes first, so its tool wins a shared name.
   */
  readonly #tools = new Map<string, Map<string, ProtocolTool>>();

  constructor(session: CDPSession) {
    this.#session = session;
    this.#isNavigating = watchNavigatingFrames(session);
    this.calls = new DevToolsCalls(session);
    session.on('WebMCP.toolsAdded', ({ tools }) => {
      for (const tool of tools) this.#toolsOf(tool.frameId).set(tool.name, tool);
    });
    session.on('WebMCP.toolsRemoved', ({ tools }) => {
      for (const { frameId, name } of tools) this.#tools.get(frameId)?.delete(name);
    });
    // DevTools announces no removals when a document goes away.
    session.on('Page.frameDetached', ({ frameId }) => this.#tools.delete(frameId));
    session.on('Page.frameNavigated', (event) => {
      if (!event.frame.parentId) this.#tools.clear();
      this.#toolsOf(event.frame.id).clear();
      // DevTools announces the tools of a restored page only when the domain is enabled again.
      if (event.type === 'BackForwardCacheRestore') session.send('WebMCP.enable').catch(() => {});
    });
  }

  async start(): Promise<this> {
    const [ownFrame] = await this.#frames();
    this.#tools.set(ownFrame!.id, new Map());
    await Promise.all([this.#session.send('Page.enable'), this.#session.send('WebMCP.enable')]);
    return this;
  }

  /** The tool of this name, unless its frame is navigating away and so must not be called. */
  find(name: string): ProtocolTool | undefined {
    for (const [frameId, tools] of this.#tools) {
      if (tools.has(name)) return this.#isNavigating(frameId) ? undefined : tools.get(name);
    }
    return undefined;
  }

  /** Resolves with undefined if the document has no WebMCP. `isPage` is false for an iframe's target. */
  async list(isPage: boolean): Promise<PageTool[] | undefined> {
    const json = await evaluate<string>(this.#session, READ_SUPPLEMENTS).catch(() => '[]');
    if (!json) return undefined;
    const supplements = new Map<string, Supplement>(JSON.parse(json));
    return (await this.#frames()).flatMap(({ id, url }, index) => {
      const iframeUrl = isPage && index === 0 ? undefined : url;
      const tools = [...(this.#tools.get(id)?.values() ?? [])];
      return tools.map((tool) =>
        toPageTool(tool, supplements.get(`${tool.name} ${tool.description}`), iframeUrl),
      );
    });
  }

  async #frames(): Promise<FrameTree['frame'][]> {
    return framesOf((await this.#session.send('Page.getFrameTree')).frameTree);
  }

  #toolsOf(frameId: string): Map<string, ProtocolTool> {
    return this.#tools.get(frameId) ?? this.#tools.set(frameId, new Map()).get(frameId)!;
  }
}

function toPageTool(tool: ProtocolTool, supplement: Supplement = {}, frame?: string): PageTool {
  const { name, description, outputSchema, annotations = {} } = tool;
  const { title, inputSchema = tool.inputSchema } = supplement;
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
