import { openRoots } from '../../../runtime/src/composed-tree.js';
import { type CallRecord, hub } from '../../../runtime/src/hub.js';
import { CallLog, type LoggedCall, outcomeOf } from './call-log.js';
import { nativeForms } from './page-tools.js';

const logged = new WeakMap<CallRecord, LoggedCall>();
/** Native forms that an agent has filled in, by tool name. */
const filledIn = new Map<string, LoggedCall>();
/** The browser tells of a form that submits itself only after the `submit` event. */
const selfSubmitted = new Set<string>();
let log: CallLog | undefined;

/** The page's one log, which records from the first time that a panel shows. */
export function watchCalls(missed: Iterable<CallRecord>): CallLog {
  if (!log) {
    const started = (log = new CallLog());
    started.restore();
    addEventListener('pageshow', (event) => event.persisted && started.restore());
    hub().addEventListener('call', (event) => onCall((event as CustomEvent<CallRecord>).detail));
    const host = document.modelContext;
    host?.addEventListener?.('toolactivated', ({ toolName }) => onActivated(toolName));
    host?.addEventListener?.('toolcancel', ({ toolName }) => endFilledIn(toolName, 'cancelled'));
    host?.addEventListener?.('toolchange', watchForms);
    watchForms();
  }
  for (const record of missed) onCall(record);
  return log;
}

function onCall(record: CallRecord): void {
  const call = logged.get(record);
  if (call) log!.update(call, outcomeOf(record.reply));
  else logged.set(record, log!.add(record.tool, outcomeOf(record.reply)));
}

function onActivated(name: string): void {
  if (hub().slots.has(name) || selfSubmitted.delete(name)) return;
  const form = nativeForms().find((found) => found.name === name);
  endFilledIn(name, 'cancelled');
  if (form) filledIn.set(name, log!.add(form, 'waiting'));
  else log!.add({ name }, 'unknown');
}

// Neither event leaves a shadow root.
function watchForms(): void {
  for (const root of openRoots()) {
    root.addEventListener('submit', onSubmit, true);
    root.addEventListener('reset', onReset, true);
  }
  if (hub().off) for (const name of filledIn.keys()) endFilledIn(name, 'cancelled');
}

function onSubmit(event: Event): void {
  if (!(event as { agentInvoked?: boolean }).agentInvoked) return;
  const form = nativeForms().find((found) => found.form === event.target);
  if (!form || hub().slots.has(form.name) || endFilledIn(form.name, 'submitted')) return;
  selfSubmitted.add(form.name);
  log!.add(form, 'submitted');
}

function onReset({ target }: Event): void {
  endFilledIn((target as Element).getAttribute('toolname') ?? '', 'cancelled');
}

function endFilledIn(name: string, outcome: LoggedCall['outcome']): boolean {
  const call = filledIn.get(name);
  if (call) log!.update(call, outcome);
  return filledIn.delete(name);
}
