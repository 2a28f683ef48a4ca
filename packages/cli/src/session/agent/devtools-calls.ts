import type { CDPSession } from 'playwright-core';
import { LATIN_1, type ProtocolTool, type ToolRespondedEvent, waitForPage } from './protocol.js';
import { parseReply } from './replies.js';
import type { CallEnding, Invocation } from './transport.js';

interface RunningCall {
  tool: ProtocolTool;
  settle(ending: CallEnding): void;
  /** The tool's document is gone, so any later response comes from the browser and not from the tool. */
  isDocumentGone?: boolean;
  /** The call was abandoned while its id was still awaited. */
  isAbandoned?: boolean;
}

/** Only a tool that the browser made from a form has a DOM node. */
const isNativeForm = ({ tool }: RunningCall): boolean => tool.backendNodeId !== undefined;

/** Sends calls in one DevTools session, and makes sure that each ends, even if its page goes away. */
export class DevToolsCalls {
  readonly #session: CDPSession;
  readonly #byId = new Map<string, RunningCall>();
  /** The call whose id has not arrived yet. Its response, or a navigation, can be seen before the id is. */
  #sending?: { call: RunningCall; earlyResponses: Map<string, ToolRespondedEvent> };

  constructor(session: CDPSession) {
    this.#session = session;
    session.on('WebMCP.toolResponded', (response) => this.#onResponse(response));
    session.on('Page.frameNavigated', ({ frame }) => {
      for (const call of this.#allCalls())
        call.isDocumentGone ||= !frame.parentId || call.tool.frameId === frame.id;
      this.#abandon((call) => call.isDocumentGone && !isNativeForm(call));
    });
    // The browser answers for a native form once the next page is parsed, so such a call is kept until then.
    session.on('Page.frameStoppedLoading', () => void this.#abandonNativeForms());
    session.on('Page.frameDetached', ({ frameId }) => this.#abandon((call) => call.tool.frameId === frameId));
    session.on('close', () => this.#abandon(() => true));
  }

  /** Starts a call, or resolves with undefined if the tool has gone. Await each `send` before the next. */
  async send(tool: ProtocolTool, input: object): Promise<Invocation | undefined> {
    const session = this.#session;
    const call: RunningCall = { tool, settle: () => {} };
    const ending = new Promise<CallEnding>((resolve) => (call.settle = resolve));
    const earlyResponses = new Map<string, ToolRespondedEvent>();
    this.#sending = { call, earlyResponses };
    try {
      const { invocationId } = await session.send('WebMCP.invokeTool', {
        frameId: tool.frameId,
        // Chrome refuses a call that names its tool in both ways, and older versions know only the name.
        ...(tool.toolId === undefined ? { toolName: tool.name } : { toolId: tool.toolId }),
        // Playwright types every JSON object in the protocol as a map of strings.
        input: input as Record<string, string>,
      });
      this.#byId.set(invocationId, call);
      void ending.then(() => this.#byId.delete(invocationId));
      if (earlyResponses.has(invocationId)) this.#onResponse(earlyResponses.get(invocationId)!);
      if (call.isAbandoned) call.settle({ left: true });
      return {
        ending,
        async cancel() {
          await session.send('WebMCP.cancelInvocation', { invocationId });
          await waitForPage(session);
        },
      };
    } catch (error) {
      if (/not found|no frame/i.test(String(error))) return undefined;
      throw error;
    } finally {
      this.#sending = undefined;
    }
  }

  #onResponse(response: ToolRespondedEvent): void {
    const call = this.#byId.get(response.invocationId);
    if (!call) return void this.#sending?.earlyResponses.set(response.invocationId, response);
    call.settle(endingOf(response, call));
    // The page keeps a thrown object in memory until DevTools releases it.
    const objectId = response.exception?.objectId;
    if (objectId) this.#session.send('Runtime.releaseObject', { objectId }).catch(() => {});
  }

  async #abandonNativeForms(): Promise<void> {
    if (!this.#allCalls().some((call) => call.isDocumentGone)) return;
    await waitForPage(this.#session).catch(() => {});
    this.#abandon((call) => call.isDocumentGone);
  }

  /** Stops waiting for a response to the matching calls. A response that has already arrived still counts. */
  #abandon(matches: (call: RunningCall) => boolean | undefined): void {
    for (const call of this.#allCalls().filter(matches)) {
      if (call === this.#sending?.call) call.isAbandoned = true;
      else setImmediate(() => call.settle({ left: true }));
    }
  }

  #allCalls(): RunningCall[] {
    return [...this.#byId.values(), ...(this.#sending ? [this.#sending.call] : [])];
  }
}

function endingOf(
  { status, output, errorText, exception }: ToolRespondedEvent,
  call: RunningCall,
): CallEnding {
  if (status !== 'Completed') {
    const thrown = exception?.description?.replace(/\n\s+at .*/s, '') ?? exception?.value;
    return call.isDocumentGone ? { left: true } : { threw: String(errorText || thrown || status) };
  }
  const reply = typeof output === 'string' && LATIN_1.test(output) ? parseReply(output) : output;
  // After a navigation, an array is the next page's JSON-LD, which the browser sends in place of the tool's
  // reply.
  if (!call.isDocumentGone || !Array.isArray(reply)) return { replied: reply };
  return isNativeForm(call) ? { left: true, formReply: reply } : { left: true };
}
