// This is the entry of the chunk that runs HTML tools. The page loads it in one piece on the first call.
import { callAnnouncer } from '../../../runtime/src/call/call-announcer.js';
import type { Handler, Plan } from '../../../runtime/src/tool.js';
import type { Declaration } from '../markup/declaration.js';
import type { SourceKind } from '../markup/sources.js';
import { button } from './button.js';
import { endpoint } from './endpoint.js';
import { form } from './form.js';
import { region } from './region.js';
import { repeatedForms } from './repeated-forms.js';
import { script } from './script.js';
import type { Source } from '../outcome/html-call.js';
import { typed } from './typed.js';

export { answerPendingCall } from '../outcome/read-outcome.js';

const RUNNERS: Record<SourceKind, Source> = { script, typed, endpoint, repeatedForms, form, button, region };

export type CallState = 'waiting' | 'running';

/** Lets a call report its progress to the element that declared its tool. */
export interface CallObserver {
  /** Sets the call's state. Without a state, the call has ended. */
  showState(call: object, state?: CallState): void;
  hold(call: object): void;
}

/**
 * Makes a tool's handler from its source, and adds what all sources share: the `webmcp-call` event and the CSS
 * states.
 */
export function handlerFor(
  declaration: Declaration<Element>,
  observer: CallObserver,
  source: Source = RUNNERS[declaration.source!],
): Handler {
  const { element, tool } = declaration;
  return async (input, call) => {
    const announce = callAnnouncer(element, tool.name, input);
    const plan = await source({
      ...declaration,
      input,
      call,
      announce,
      hold: () => observer.hold(call),
    });
    observer.showState(call, 'waiting');
    // The plan is extended through its prototype. Copying it would run the `fields` getter even when no dialog opens.
    return Object.assign(Object.create(plan) as Plan, {
      run() {
        observer.showState(call, 'running');
        announce();
        return plan.run();
      },
      settle(reply, ran) {
        observer.showState(call);
        plan.settle?.(reply, ran);
      },
    } satisfies Plan);
  };
}
