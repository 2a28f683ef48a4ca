// The tab's recent calls, which the visitor's panel lists. Every page records them, whether or not it has a panel.
import { readList, writeList } from './consent/stored-list.js';
import { hub } from './hub.js';
import { ToolError } from './tool-error.js';
import type { ToolResult } from './types.js';

const KEY = 'menupan:calls';
const MOST_CALLS = 20;
const OUTCOMES = [
  'running',
  'done',
  'submitted',
  'waiting',
  'declined',
  'paused',
  'switchedOff',
  'timeout',
  'cancelled',
  'failed',
  'unknown',
] as const;

export type CallOutcome = (typeof OUTCOMES)[number];

/** All that is kept of a call. Its arguments, its result and its error are never stored. */
export interface LoggedCall {
  tool: string;
  title?: string;
  time: number;
  outcome: CallOutcome;
}

declare module './hub.js' {
  interface Hub {
    /** The calls that were made on this page, newest first. They are listed even when storage is blocked. */
    ownCalls?: LoggedCall[];
  }
}

/** A refusal that the visitor's own controls caused. Its code alone would not tell the panel which one did. */
export class StoppedByVisitor extends ToolError {
  readonly outcome: CallOutcome;

  constructor(outcome: 'paused' | 'switchedOff', message: string) {
    super(message, { code: outcome === 'paused' ? 'declined' : 'unavailable' });
    this.outcome = outcome;
  }
}

/** The calls of this page and of the tab's other pages, newest first. */
export function recentCalls(): LoggedCall[] {
  const { ownCalls = [] } = hub();
  // Storage is read each time, as a frame or a page in the back/forward cache may have written to it since.
  const stored = readList<LoggedCall>('sessionStorage', KEY, isLoggedCall).slice(0, MOST_CALLS);
  if (!stored.length) return ownCalls;
  return stored.map((call) => {
    const own = ownCalls.find(({ tool, time }) => tool === call.tool && time === call.time);
    // A call that another page left running will never report how it ended.
    return own ?? (call.outcome === 'running' ? { ...call, outcome: 'unknown' } : call);
  });
}

/** Adds a call to the list. Returns the function that records how it ended. */
export function logCall(
  { name, title }: { name: string; title?: string },
  outcome: CallOutcome = 'running',
): (outcome: CallOutcome) => void {
  const page = hub();
  const { ownCalls = [] } = page;
  // A call is found again in storage by its tool and time, so no two calls of one page may have the same time.
  const time = Math.max(Date.now(), (ownCalls[0]?.time ?? 0) + 1);
  const call: LoggedCall = { tool: name, title, time, outcome };
  const save = (calls: LoggedCall[]): void => {
    writeList('sessionStorage', KEY, calls.slice(0, MOST_CALLS));
    page.dispatchEvent(new CustomEvent('log', { detail: call }));
  };
  const earlier = recentCalls();
  page.ownCalls = [call, ...ownCalls].slice(0, MOST_CALLS);
  save([call, ...earlier]);
  return (ending) => {
    call.outcome = ending;
    save(recentCalls());
  };
}

/** Reduces a reply to the outcome that the list keeps. `thrown` is the error that a failed call ended with. */
export function outcomeOf(reply: ToolResult, thrown?: unknown): CallOutcome {
  if (reply.ok) return reply.pending ? 'submitted' : 'done';
  if (thrown instanceof StoppedByVisitor) return thrown.outcome;
  const { code } = reply.error;
  if (code === 'needs_person') return 'waiting';
  if (code === 'unconfirmed') return 'unknown';
  return (['declined', 'timeout', 'cancelled'] as const).find((known) => known === code) ?? 'failed';
}

function isLoggedCall({ tool, title = '', time, outcome }: Partial<LoggedCall>): boolean {
  const isTime = typeof time === 'number' && !Number.isNaN(new Date(time).getTime());
  return typeof tool === 'string' && typeof title === 'string' && isTime && OUTCOMES.includes(outcome!);
}
