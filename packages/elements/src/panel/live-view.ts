import { render } from 'lit/html.js';
import {
  type Approval,
  fingerprintOf,
  listApprovals,
  type ApprovalScope,
} from '../../../runtime/src/consent/approvals.js';
import { theme } from '../../../runtime/src/consent/ui/theme.js';
import { type CallRecord, hub } from '../../../runtime/src/hub.js';
import { refreshRegistry } from '../../../runtime/src/registry.js';
import type { CallLog } from './call-log.js';
import { watchCalls } from './call-watch.js';
import { listPageTools, type ListedTool } from './page-tools.js';

export interface Mounting {
  /** Aborts when the element leaves the page or is to be mounted anew. */
  signal: AbortSignal;
  /** Calls that came while the view was loading. */
  missed: Iterable<CallRecord>;
}

export interface PanelState {
  tools: ListedTool[];
  log: CallLog;
  approvals: (Approval & { scope: ApprovalScope })[];
  /** The names of the tools that an approval covers as they are now. */
  approved: Set<string>;
}

/** Renders `view` into the element whenever what it shows changes. Returns the function that renders it now. */
export function liveView(
  element: HTMLElement,
  { signal, missed }: Mounting,
  styles: CSSStyleSheet[],
  view: (state: PanelState) => unknown,
): () => void {
  const root = element.shadowRoot!;
  root.adoptedStyleSheets = [theme, ...styles];
  const state: PanelState = { tools: [], log: watchCalls(missed), approvals: [], approved: new Set() };
  let reading = 0;
  let isReady = false;

  const draw = (): void => {
    if (isReady && !signal.aborted) render(view(state), root);
  };
  const refresh = async (): Promise<void> => {
    const thisReading = ++reading;
    // A batch of registrations sends an event for each tool, and needs one reading.
    await new Promise((resolve) => setTimeout(resolve));
    const read = thisReading === reading && (await readPage());
    if (thisReading !== reading) return;
    Object.assign(state, read);
    isReady = true;
    draw();
  };

  state.log.addEventListener('change', draw, { signal });
  for (const type of ['change', 'approvals']) hub().addEventListener(type, refresh, { signal });
  document.modelContext?.addEventListener?.('toolchange', refresh, { signal });
  const language = new MutationObserver(draw);
  language.observe(document, { subtree: true, attributeFilter: ['lang'] });
  signal.addEventListener('abort', () => language.disconnect());
  // This also starts the registry's watch on other tabs, on a page with no tool of ours.
  void refreshRegistry();
  return draw;
}

async function readPage(): Promise<Omit<PanelState, 'log'>> {
  const tools = await listPageTools();
  const approvals = (['session', 'always'] as const).flatMap((scope) =>
    listApprovals(scope).map((approval) => ({ ...approval, scope })),
  );
  const approved = new Set<string>();
  for (const { tool, fingerprint } of approvals) {
    const ours = tools.find(({ name }) => name === tool)?.ours;
    if (ours && (await fingerprintOf(ours)) === fingerprint) approved.add(tool);
  }
  return { tools, approvals, approved };
}
