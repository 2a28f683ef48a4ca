import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { type LoggedCall, logCall } from '../../../runtime/src/call-log.js';
import {
  type Approval,
  type ApprovalScope,
  listApprovals,
  recall,
} from '../../../runtime/src/consent/approvals.js';
import { pauseSecondsLeft } from '../../../runtime/src/consent/pause.js';
import { rememberScopeOf } from '../../../runtime/src/consent/terms.js';
import { hub } from '../../../runtime/src/hub.js';
import { refreshRegistry } from '../../../runtime/src/registry.js';
import { type ListedTool, listPageTools } from './page-tools.js';

export interface ListedApproval extends Approval {
  scope: ApprovalScope;
  /** Whether it spares the person a dialog here. It is unknown for a tool that is on another page. */
  applies?: boolean;
}

/** Follows the page's tools, approvals, calls and language, and has its host render again when they change. */
export class PageState implements ReactiveController {
  tools: ListedTool[] = [];
  approvals: ListedApproval[] = [];
  /** The call that last began or ended while this page was shown. */
  latestCall?: LoggedCall;
  /** The tools and approvals have been read at least once. */
  isReady = false;
  readonly #host: ReactiveControllerHost;
  #connection?: AbortController;
  #readings = 0;
  #isLeft = false;
  #nextTick?: ReturnType<typeof setTimeout>;

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
    host.addController(this);
  }

  hostConnected(): void {
    const { signal } = (this.#connection = new AbortController());
    const showCall = (call?: LoggedCall): void => {
      this.latestCall = call;
      this.#host.requestUpdate();
    };
    hub().addEventListener('log', (event) => showCall((event as CustomEvent<LoggedCall>).detail), { signal });
    for (const type of ['pagehide', 'pageshow']) {
      const onTransition = (): void => {
        this.#isLeft = type === 'pagehide';
        showCall(undefined);
      };
      addEventListener(type, onTransition, { signal });
    }
    for (const type of ['change', 'consent']) hub().addEventListener(type, () => this.#read(), { signal });
    document.modelContext?.addEventListener?.('toolchange', () => this.#read(), { signal });
    document.modelContext?.addEventListener?.('toolactivated', logOutsideCall);
    const language = new MutationObserver(() => this.#host.requestUpdate());
    language.observe(document, { subtree: true, attributeFilter: ['lang'] });
    signal.addEventListener('abort', () => language.disconnect());
    // The registry answers with `change`, now and after each change in another tab or a return to this page.
    void refreshRegistry();
  }

  hostUpdated(): void {
    clearTimeout(this.#nextTick);
    if (pauseSecondsLeft()) this.#nextTick = setTimeout(() => this.#host.requestUpdate(), 1000);
  }

  hostDisconnected(): void {
    this.#connection?.abort();
    clearTimeout(this.#nextTick);
  }

  async #read(): Promise<void> {
    const reading = ++this.#readings;
    const isLatest = (): boolean => reading === this.#readings;
    // A batch of registrations sends an event for each tool. Waiting for the next task makes that one reading.
    await new Promise((resolve) => setTimeout(resolve));
    // The whole of Chromium 156 crashes if a page asks for its tools while it enters the back/forward cache.
    if (!isLatest() || this.#isLeft) return;
    const tools = await listPageTools();
    const approvals = await readApprovals(tools);
    if (!isLatest()) return;
    Object.assign(this, { tools, approvals, isReady: true });
    this.#host.requestUpdate();
  }
}

/** For a tool that does not go through Menupan, the browser tells only that it was called. */
function logOutsideCall({ toolName: name }: { toolName: string }): void {
  if (!hub().slots.has(name)) logCall({ name }, 'unknown');
}

function readApprovals(tools: ListedTool[]): Promise<ListedApproval[]> {
  const read = async (approval: Approval, scope: ApprovalScope): Promise<ListedApproval> => {
    const tool = tools.find(({ name }) => name === approval.tool)?.ours;
    const applies =
      tool && rememberScopeOf(tool) === scope && Boolean((await recall(tool, scope))?.isApproved);
    return { ...approval, scope, applies };
  };
  return Promise.all(
    (['session', 'always'] as const).flatMap((scope) => listApprovals(scope).map((one) => read(one, scope))),
  );
}
