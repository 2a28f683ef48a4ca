import { obtainConsent } from '../consent/consent.js';
import { findGates, mustAsk } from '../consent/gates.js';
import { type CallRecord, hub } from '../hub.js';
import type { Plan, Tool } from '../tool.js';
import type { ToolResult } from '../types.js';
import { ActiveCall } from './active-call.js';
import { failure, success } from './envelope.js';
import { acceptInput } from './input/accept.js';
import { copyWithinLimits, HANDLER_DEADLINE, PERSON_DEADLINE, TURN_DEADLINE } from './limits.js';
import { Queue } from './queue.js';

const queue = new Queue();

/** The one way through, for every tool however it was declared. It always resolves. */
export async function callTool(tool: Tool, rawInput: unknown, hostSignal?: AbortSignal): Promise<ToolResult> {
  const call = new ActiveCall(tool, hostSignal);
  const record = announce({ tool });
  let plan: Plan | undefined;
  let reply: ToolResult;
  try {
    const given = copyWithinLimits(rawInput);
    call.input = acceptInput(tool, given);
    const gatesOnArrival = findGates(tool);
    await waitItsTurn(call, given);
    plan = await prepare(call);
    await getConsent(call, plan, gatesOnArrival);
    reply = success(await run(call, plan), call.navigatingTo);
  } catch (error) {
    reply = failure(error, call);
  }
  guarded(() => plan?.settle?.(reply, call.ran));
  call.end(reply.ok);
  guarded(() => tool.onReply?.(structuredClone(reply), rawInput));
  announce(Object.assign(record, { reply }));
  return reply;
}

async function waitItsTurn(call: ActiveCall, given: unknown): Promise<void> {
  const { tool } = call;
  const { inputSchema } = tool;
  const { ready, release } = queue.join(Boolean(tool.annotations?.readOnlyHint) && !tool.exclusive);
  call.onEnd(release);
  if (ready) {
    await call.step(
      () => ready,
      TURN_DEADLINE,
      () => call.interrupt('busy', 'An earlier call is still running.', 'Try again once it is answered.'),
    );
  }
  call.checkOffered();
  // An earlier call may have changed the form that the schema comes from.
  if (tool.inputSchema !== inputSchema) call.input = acceptInput(tool, given);
}

function prepare(call: ActiveCall): Promise<Plan> {
  const giveUp = (): void => call.interrupt('unavailable', 'The tool did not load.', 'Try again.');
  return call.step(
    async () => {
      const handler = await Promise.resolve(call.tool.load()).catch((error: unknown) => {
        console.error(`Menupan: tool "${call.tool.name}" did not load:`, error);
        giveUp();
      });
      call.signal.throwIfAborted();
      const plan = await handler!(call.input, call);
      // The reply has gone without this plan, so nothing else will undo what it prepared.
      if (call.signal.aborted) guarded(() => plan.settle?.(failure(call.signal.reason, call), false));
      return plan;
    },
    TURN_DEADLINE,
    giveUp,
  );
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

/** A fault in a source's tidying up must not cost the agent its reply. */
function guarded(action: () => void): void {
  try {
    action();
  } catch (error) {
    reportError(error);
  }
}
