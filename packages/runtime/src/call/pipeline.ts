import { logCall, outcomeOf } from '../call-log.js';
import { consentNow, findGates } from '../consent/gates.js';
import { HANDLER_DEADLINE, PERSON_DEADLINE, TURN_DEADLINE } from '../deadlines.js';
import { NO_INPUT } from '../descriptor.js';
import { type CallRecord, hub } from '../hub.js';
import type { Handler, Plan, Tool } from '../tool.js';
import type { ToolResult } from '../types.js';
import { ActiveCall } from './active-call.js';
import { callAnnouncer } from './call-announcer.js';
import { failureReply, successReply } from './envelope.js';
import { acceptAsGiven } from './input/as-given.js';
import { acceptInput } from './input/validator.js';
import { copyWithinLimits } from './limits.js';
import { Queue, type Turn } from './queue.js';

const queue = new Queue();

/** Runs one call from its input to its reply. Every tool goes through here, however it was declared. It never rejects. */
export async function callTool(tool: Tool, rawInput: unknown, hostSignal?: AbortSignal): Promise<ToolResult> {
  const call = new ActiveCall(tool, hostSignal);
  const record = announce({ tool });
  const logOutcome = logCall(tool);
  let reply: ToolResult;
  let thrown: unknown;
  try {
    const given = copyWithinLimits(rawInput);
    call.gatesOnArrival = findGates(tool);
    const turn = joinQueue(call);
    normaliseAndValidate(call, given);
    await waitItsTurn(call, turn);
    // An earlier call may have changed the form that the schema comes from.
    normaliseAndValidate(call, given);
    const plan = await prepare(call);
    await getConsent(call, plan);
    reply = successReply(await run(call, plan), call);
  } catch (error) {
    thrown = error;
    reply = failureReply(error, call);
  }
  call.end(reply);
  logOutcome(outcomeOf(reply, thrown));
  announce(Object.assign(record, { reply }));
  return reply;
}

/** A call joins the queue before anything is awaited, so that calls run in the order in which they arrived. */
function joinQueue(call: ActiveCall): Turn {
  const turn = queue.join(Boolean(call.tool.annotations?.readOnlyHint) && !call.tool.exclusive);
  call.onEnd(turn.release);
  return turn;
}

function normaliseAndValidate(call: ActiveCall, given: unknown): void {
  const { tool } = call;
  const schema = tool.checkedSchema ?? tool.inputSchema ?? NO_INPUT;
  if (call.validatedAgainst === schema) return;
  call.input = acceptAsGiven(tool, given) ?? acceptInput(tool, given);
  call.validatedAgainst = schema;
}

async function waitItsTurn(call: ActiveCall, { ready }: Turn): Promise<void> {
  const giveUp = (): void =>
    call.interrupt('busy', 'An earlier call is still running.', 'Try again once it is answered.');
  if (ready) await call.step(() => ready, TURN_DEADLINE, giveUp);
  if (hub().mustWait?.(call.tool, call.input)) {
    call.interrupt(
      'busy',
      'The server may still be working on an earlier call.',
      'Wait a few seconds, then call read_outcome to learn how that one went.',
    );
  }
  call.signal.throwIfAborted();
  call.checkOffered();
}

async function prepare(call: ActiveCall): Promise<Plan> {
  const handler = await load(call);
  const settleAtEnd = (plan: Plan): Plan => {
    call.onEnd((reply) => plan.settle?.(reply, call.ran));
    return plan;
  };
  return call.step(
    () => {
      const plan = handler(call.input, call);
      return plan instanceof Promise ? plan.then(settleAtEnd) : settleAtEnd(plan);
    },
    TURN_DEADLINE,
    () => call.interrupt('unavailable', 'The page did not get ready for the call.', 'Try again.'),
  );
}

/** Fetches code for a call. Nothing remembers a failure, so a later call tries again. */
async function load(call: ActiveCall): Promise<Handler> {
  const giveUp = (): void => call.interrupt('unavailable', 'The tool did not load.', 'Try again.');
  try {
    return await call.step(() => call.tool.load(), TURN_DEADLINE, giveUp);
  } catch (error) {
    if (!call.signal.aborted) console.error(`Menupan: tool "${call.tool.name}" did not load:`, error);
    giveUp();
    throw call.signal.reason;
  }
}

/** A dialog comes before anything on the page changes. The person's own submit comes after the form is filled in. */
async function getConsent(call: ActiveCall, plan: Plan): Promise<void> {
  call.watch(plan.voided, () => call.ran || call.abort(plan.voided?.reason));
  const consent = consentNow(call.tool, call.gatesOnArrival);
  if (consent === 'dialog' || plan.reason) await call.step(() => call.ask(plan));
  if (plan.fill) await withinTimeout(call, plan.fill);
  const missing = plan.personOnly?.join(', ');
  if (consent !== 'submit' && !missing) return;
  const advice = missing
    ? `Ask them to fill in ${missing}, and to submit it.`
    : 'Ask them to check it and submit it.';
  await call.step(
    () => plan.person!(call.signal),
    PERSON_DEADLINE,
    () => call.interrupt('needs_person', 'The form is filled in, and only the person can submit it.', advice),
  );
}

function withinTimeout<T>(call: ActiveCall, work: () => T | Promise<T>): Promise<T> {
  const { timeout = 0 } = call.tool;
  const seconds = timeout > 0 ? timeout : HANDLER_DEADLINE;
  return call.step(work, seconds, () =>
    call.interrupt('timeout', `The tool did not finish within ${seconds} s.`),
  );
}

function run(call: ActiveCall, plan: Plan): Promise<unknown> {
  call.checkOffered();
  return withinTimeout(call, () => {
    // An HTML tool sends `webmcp-call` by itself, as the person may submit its form before this step.
    if (!call.tool.element) callAnnouncer(undefined, call.tool.name, call.input)();
    call.ran = true;
    return plan.run();
  });
}

function announce(record: CallRecord): CallRecord {
  hub().dispatchEvent(new CustomEvent('call', { detail: record }));
  return record;
}
