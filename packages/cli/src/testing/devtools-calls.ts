import { evaluate, LATIN_1, type ProtocolResponse, type ProtocolTool, type Session } from './protocol.js';
import { parseReply } from './replies.js';
import type { Invocation, Outcome } from './transport.js';

interface PendingCall {
  tool: ProtocolTool;
  settle(outcome: Outcome): void;
  /** Its document is gone, so whatever answers now is the browser, not the tool. */
  orphaned?: boolean;
}

/** The calls under way in one DevTools session. */
export class DevToolsCalls {
  readonly #session: Session;
  readonly #pending = new Map<string, PendingCall>();
  /** A reply can be seen before the id of its invocation is. Kept only while an id is awaited. */
  #early?: Map<string, ProtocolResponse>;

  constructor(session: Session) {
    this.#session = session;
    session.on('WebMCP.toolResponded', (response: ProtocolResponse) => this.#respond(response));
    session.on('Page.frameNavigated', ({ frame }: { frame: { id: string; parentId?: string } }) => {
      for (const call of this.#pending.values()) {
        if (!frame.parentId || call.tool.frameId === frame.id) call.orphaned = true;
      }
    });
    // The browser answers some orphans once the next page is parsed, and others never.
    session.on('Page.frameStoppedLoading', () => void this.#dropOrphans());
    session.on('Page.frameDetached', ({ frameId }: { frameId: string }) => {
      this.#drop((call) => call.tool.frameId === frameId);
    });
    session.on('close', () => this.#drop(() => true));
  }

  /** One at a time. Undefined if the tool has gone. */
  async send(tool: ProtocolTool, input: unknown): Promise<Invocation | undefined> {
    const session = this.#session;
    const early = (this.#early = new Map<string, ProtocolResponse>());
    const parameters = { frameId: tool.frameId, toolName: tool.name, toolId: tool.toolId, input };
    try {
      const { invocationId } = await session.send<{ invocationId: string }>('WebMCP.invokeTool', parameters);
      const outcome = new Promise<Outcome>((settle) => this.#pending.set(invocationId, { tool, settle }));
      if (early.has(invocationId)) this.#respond(early.get(invocationId)!);
      return {
        outcome,
        async cancel() {
          await session.send('WebMCP.cancelInvocation', { invocationId });
          await evaluate(session, '0');
        },
      };
    } catch (error) {
      if (/not found|no frame/i.test(String(error))) return undefined;
      throw error;
    } finally {
      this.#early = undefined;
    }
  }

  #respond(response: ProtocolResponse): void {
    const call = this.#pending.get(response.invocationId);
    if (!call) return void this.#early?.set(response.invocationId, response);
    this.#pending.delete(response.invocationId);
    call.settle(outcomeOf(response, call));
    const objectId = response.exception?.objectId;
    if (objectId) this.#session.send('Runtime.releaseObject', { objectId }).catch(() => {});
  }

  async #dropOrphans(): Promise<void> {
    if (![...this.#pending.values()].some((call) => call.orphaned)) return;
    await evaluate(this.#session, '0').catch(() => {});
    this.#drop((call) => call.orphaned);
  }

  #drop(test: (call: PendingCall) => boolean | undefined): void {
    for (const [id, call] of this.#pending) {
      if (!test(call)) continue;
      this.#pending.delete(id);
      call.settle({ left: true });
    }
  }
}

function outcomeOf(
  { status, output: given, errorText, exception }: ProtocolResponse,
  call: PendingCall,
): Outcome {
  if (status !== 'Completed') {
    const thrown = exception?.description?.replace(/\n\s+at .*/s, '') ?? exception?.value;
    return call.orphaned ? { left: true } : { threw: String(errorText || thrown || status) };
  }
  const output = typeof given === 'string' && LATIN_1.test(given) ? parseReply(given) : given;
  if (!call.orphaned || !Array.isArray(output)) return { replied: output };
  return call.tool.backendNodeId === undefined ? { left: true } : { left: true, formReply: output };
}
