import { type CallRecord, hub } from '../../../runtime/src/hub.js';
import { CallLog, type LoggedCall, outcomeOf } from './call-log.js';

const logged = new WeakMap<CallRecord, LoggedCall>();
let log: CallLog | undefined;

/** The page's one log, which records from the first time that a panel shows. */
export function watchCalls(missed: Iterable<CallRecord>): CallLog {
  if (!log) {
    const started = (log = new CallLog());
    started.restore();
    addEventListener('pageshow', (event) => event.persisted && started.restore());
    hub().addEventListener('call', (event) => onCall((event as CustomEvent<CallRecord>).detail));
    // Of a tool that does not go through Menupan, the host tells only that it was called.
    document.modelContext?.addEventListener?.('toolactivated', ({ toolName: name }) => {
      if (!hub().slots.has(name)) started.add({ name }, 'unknown');
    });
  }
  for (const record of missed) onCall(record);
  return log;
}

function onCall(record: CallRecord): void {
  const call = logged.get(record);
  if (call) log!.update(call, outcomeOf(record.reply));
  else logged.set(record, log!.add(record.tool, outcomeOf(record.reply)));
}
