import { readList, writeList } from '../../../runtime/src/consent/stored-list.js';
import type { ToolResult } from '../../../runtime/src/types.js';

const KEY = 'menupan:calls';
const MOST_CALLS = 20;
const OUTCOMES = [
  'running',
  'done',
  'submitted',
  'waiting',
  'declined',
  'timeout',
  'cancelled',
  'failed',
  'unknown',
] as const;

export type CallOutcome = (typeof OUTCOMES)[number];

/** All that is kept of a call. Its arguments, its result and its error's text and code are not. */
export interface LoggedCall {
  tool: string;
  title?: string;
  time: number;
  outcome: CallOutcome;
}

/** The recent calls of this tab, newest first. They outlast the page, as many calls end by leaving it. */
export class CallLog extends EventTarget {
  calls: LoggedCall[] = [];
  /** The call that last began or ended on this page. */
  latest?: LoggedCall;

  restore(): void {
    this.calls = readList<LoggedCall>('sessionStorage', KEY, isLoggedCall)
      .slice(0, MOST_CALLS)
      .map((call) => (call.outcome === 'running' ? { ...call, outcome: 'unknown' } : call));
    this.latest = undefined;
    this.dispatchEvent(new Event('change'));
  }

  add({ name, title }: { name: string; title?: string }, outcome: CallOutcome): LoggedCall {
    const call = { tool: name, title, time: Date.now(), outcome };
    this.calls = [call, ...this.calls].slice(0, MOST_CALLS);
    this.update(call, outcome);
    return call;
  }

  update(call: LoggedCall, outcome: CallOutcome): void {
    call.outcome = outcome;
    this.latest = call;
    writeList('sessionStorage', KEY, this.calls);
    this.dispatchEvent(new Event('change'));
  }
}

export function outcomeOf(reply: ToolResult | undefined): CallOutcome {
  if (!reply) return 'running';
  if (reply.ok) return reply.pending ? 'submitted' : 'done';
  const { code } = reply.error;
  if (code === 'needs_person') return 'waiting';
  if (code === 'unconfirmed') return 'unknown';
  return (['declined', 'timeout', 'cancelled'] as const).find((known) => known === code) ?? 'failed';
}

function isLoggedCall({ tool, title = '', time, outcome }: Partial<LoggedCall>): boolean {
  const isTime = typeof time === 'number' && !Number.isNaN(new Date(time).getTime());
  return typeof tool === 'string' && typeof title === 'string' && isTime && OUTCOMES.includes(outcome!);
}
