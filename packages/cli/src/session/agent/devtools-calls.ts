import {
  evaluate,
  LATIN_1,
  type ProtocolResponse,
  type ProtocolTool,
  type DevToolsSession,
} from './protocol.js';
import { parseReply } from './replies.js';
import type { Invocation, CallEnding } from './transport.js';

interface RunningCall {
  tool: ProtocolTool;
  settle(outcome: CallEnding): void;
  /** Its document is gone, so whatever answers now is the browser, not the tool. */
  orphaned?: boolean;
  /** No reply will come but one that has come already. */
  dropped?: boolean;
}

const isForm = ({ tool }: RunningCall): boolean => tool.backendNodeId !== undefined;

/** The calls under way in one DevTools session. */
export class DevToolsCalls {
  readonly #session: DevToolsSession;
  readonly #pending = new Map<string, RunningCall>();
  /** The call whose id is awaited. Its reply, or a navigation, can be seen before the id is. */
  #sending?: { call: RunningCall; responses: Map<string, ProtocolResponse> };

  constructor(session: DevToolsSession) {
    this.#session = session;
    session.on('WebMCP.toolResponded', (response: ProtocolResponse) => this.#respond(response));
    session.on('Page.frameNavigated', ({ frame }: { frame: { id: string; parentId?: string } }) => {
      for (const call of this.#calls()) call.orphaned ||= !frame.parentId || call.tool.frameId === frame.id;
      this.#drop((call) => call.orphaned && !isForm(call));
    });
    // The browser may yet answer for a form of its own, once the next page is parsed.
    session.on('Page.frameStoppedLoading', () => void this.#dropOrphans());
    session.on('Page.frameDetached', ({ frameId }: { frameId: string }) => {
      this.#drop((call) => call.tool.frameId === frameId);
    });
    session.on('close', () => this.#drop(() => true));
  }

  /** One at a time. Undefined if the tool has gone. */
  async send(tool: ProtocolTool, input: unknown): Promise<Invocation | undefined> {
    const session = this.#session;
    const call: RunningCall = { tool, settle: () => {} };
    const outcome = new Promise<CallEnding>((resolve) => (call.settle = resolve));
    const { responses } = (this.#sending = { call, responses: new Map<string, ProtocolResponse>() });
    // Chrome refuses a call that names its tool in both ways, and older versions know only the name.
    const which = tool.toolId === undefined ? { toolName: tool.name } : { toolId: tool.toolId };
    const parameters = { frameId: tool.frameId, ...which, input };
    try {
      const { invocationId } = await session.send<{ invocationId: string }>('WebMCP.invokeTool', parameters);
      this.#pending.set(invocationId, call);
      void outcome.then(() => this.#pending.delete(invocationId));
      if (responses.has(invocationId)) this.#respond(responses.get(invocationId)!);
      if (call.dropped) call.settle({ left: true });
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
      this.#sending = undefined;
    }
  }

  #respond(response: ProtocolResponse): void {
    const call = this.#pending.get(response.invocationId);
    if (!call) return void this.#sending?.responses.set(response.invocationId, response);
    call.settle(outcomeOf(response, call));
    const objectId = response.exception?.objectId;
    if (objectId) this.#session.send('Runtime.releaseObject', { objectId }).catch(() => {});
  }

  async #dropOrphans(): Promise<void> {
    if (!this.#calls().some((call) => call.orphaned)) return;
    await evaluate(this.#session, '0').catch(() => {});
    this.#drop((call) => call.orphaned);
  }

  #drop(test: (call: RunningCall) => boolean | undefined): void {
    for (const call of this.#calls().filter(test)) {
      // Its reply may have come before the navigation, and still wait for the call's id.
      if (call === this.#sending?.call) call.dropped = true;
      else setImmediate(() => call.settle({ left: true }));
    }
  }

  #calls(): RunningCall[] {
    return [...this.#pending.values(), ...(this.#sending ? [this.#sending.call] : [])];
  }
}

function outcomeOf(
  { status, output: given, errorText, exception }: ProtocolResponse,
  call: RunningCall,
): CallEnding {
  if (status !== 'Completed') {
    const thrown = exception?.description?.replace(/\n\s+at .*/s, '') ?? exception?.value;
    return call.orphaned ? { left: true } : { threw: String(errorText || thrown || status) };
  }
  const output = typeof given === 'string' && LATIN_1.test(given) ? parseReply(given) : given;
  if (!call.orphaned || !Array.isArray(output)) return { replied: output };
  return isForm(call) ? { left: true, formReply: output } : { left: true };
}
