import { obtainConsent } from '../consent/consent.js';
import { findGates, mustAsk } from '../consent/gates.js';
import { NO_INPUT } from '../descriptor.js';
import { type CallRecord, hub } from '../hub.js';
import type { Plan, Tool } from '../tool.js';
import type { ToolResult } from '../types.js';
import { ActiveCall } from './active-call.js';
import { failure, success } from './envelope.js';
import { acceptAsGiven } from './input/as-given.js';
import { copyWithinLimits, HANDLER_DEADLINE, PERSON_DEADLINE, TURN_DEADLINE } from './limits.js';
import { Queue, type Turn } from './queue.js';
import { sharedImport } from './shared-import.js';

const queue = new Queue();
const loadValidator = sharedImport(() => import('./input/validator.js'));
let validator: Awaited<ReturnType<typeof loadValidator>> | undefined;

/** The one way through, for every tool however it was declared. It always resolves. */
export async function callTool(tool: Tool, rawInput: unknown, hostSignal?: AbortSignal): Promise<ToolResult> {
  const call = new ActiveCall(tool, hostSignal);
  const record = announce({ tool });
  let reply: ToolResult;
  try {
    const given = copyWithinLimits(rawInput);
    const gatesOnArrival = findGates(tool);
    const turn = joinQueue(call);
    await normaliseAndValidate(call, given);
    await waitItsTurn(call, turn);
    // An earlier call may have changed the form that the schema comes from.
    await normaliseAndValidate(call, given);
    const plan = await prepare(call);
    await getConsent(call, plan, gatesOnArrival);
    reply = success(await run(call, plan), call.navigatingTo);
  } catch (error) {
    reply = failure(error, call);
  }
  call.end(reply);
  announce(Object.assign(record, { reply }));
  return reply;
}

/** The place in line is taken on arrival, before anything is awaited. */
function joinQueue(call: ActiveCall): Turn {
  const turn = queue.join(Boolean(call.tool.annotations?.readOnlyHint) && !call.tool.exclusive);
  call.onEnd(turn.release);
  return turn;
}

async function normaliseAndValidate(call: ActiveCall, given: unknown): Promise<void> {
  const { tool } = call;
  const schema = tool.inputSchema ?? NO_INPUT;
  if (call.validatedAgainst === schema) return;
  call.input =
    acceptAsGiven(tool, given) ?? (validator ??= await load(call, loadValidator)).acceptInput(tool, given);
  call.validatedAgainst = schema;
}

async function waitItsTurn(call: ActiveCall, { ready }: Turn): Promise<void> {
  const giveUp = (): void =>
    call.interrupt('busy', 'An earlier call is still running.', 'Try again once it is answered.');
  if (ready) await call.step(() => ready, TURN_DEADLINE, giveUp);
  call.checkOffered();
}

async function prepare(call: ActiveCall): Promise<Plan> {
  const handler = await load(call, () => call.tool.load());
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
async function load<T>(call: ActiveCall, fetchCode: () => T | Promise<T>): Promise<T> {
  const giveUp = (): void => call.interrupt('unavailable', 'The tool did not load.', 'Try again.');
  try {
    return await call.step(fetchCode, TURN_DEADLINE, giveUp);
  } catch (error) {
    if (!call.signal.aborted) console.error(`Menupan: tool "${call.tool.name}" did not load:`, error);
    giveUp();
    throw call.signal.reason;
  }
}

async function getConsent(call: ActiveCall, plan: Plan, gatesOnArrival: Element[]): Promise<void> {
  const { tool, input, signal } = call;
  call.watch(plan.voided, () => call.ran || call.abort(plan.voided?.reason));
  if (!plan.personOnly && (plan.ask || mustAsk(tool, gatesOnArrival))) {
    await call.step(() => obtainConsent({ tool, input, fields: plan.fields, gatesOnArrival, signal }));
  } else if (plan.person) {
    await call.step(
      () => plan.person?.(signal),
      PERSON_DEADLINE,
      () =>
        call.interrupt(
          'needs_person',
          'The form is filled in, and only the person can submit it.',
          'Ask them to check it and submit it.',
        ),
    );
  }
}

function run(call: ActiveCall, plan: Plan): Promise<unknown> {
  const { timeout = 0 } = call.tool;
  const seconds = timeout > 0 ? timeout : HANDLER_DEADLINE;
  call.checkOffered();
  return call.step(
    () => {
      call.ran = true;
      return plan.run();
    },
    seconds,
    () => call.interrupt('timeout', `The tool did not finish within ${seconds} s.`),
  );
}

function announce(record: CallRecord): CallRecord {
  hub().dispatchEvent(new CustomEvent('call', { detail: record }));
  return record;
}
