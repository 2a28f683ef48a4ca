// All that a call to an HTML tool needs, which the page loads in one piece on the first call.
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

/** What a call tells the element that declared its tool. */
export interface CallObserver {
  /** With no state, the call has ended. */
  showState(call: object, state?: CallState): void;
  hold(call: object): void;
}

/** A tool's handler: that of its source, with what all sources share, the `webmcp-call` event and the states. */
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
    // Not a copy, which would work out a dialog's `fields` for calls that show none.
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
