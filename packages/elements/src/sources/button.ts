import { FormCall } from '../form/form-call.js';
import { controlType } from '../markup/control-kinds.js';
import { Action } from '../outcome/action.js';
import { type Source, unsavedInputWarning } from '../outcome/html-call.js';
import { staysInTab } from '../page/submission.js';
import { inUntracedTask } from '../page/waiting.js';

/** Runs a tool by clicking its button or link. */
export const button: Source = (call) => {
  const source = call.targets[0] as HTMLElement;
  const { form } = source as HTMLButtonElement;
  if (form && /submit|image/.test(controlType(source)))
    return new FormCall(call, form).plan({}, undefined, source);

  let action: Action | undefined;
  const reason = unsavedInputWarning(call, source);
  return {
    reason,
    run: () =>
      inUntracedTask(() => {
        call.call.signal.throwIfAborted();
        return press((action = new Action(call, { source, wasWarned: Boolean(reason) })), source);
      }),
    settle: () => action?.end(),
  };
};

function press(action: Action, source: HTMLElement): Promise<unknown> {
  const link = source instanceof HTMLAnchorElement ? source : undefined;
  // The link opens in this tab, because browsers block a new one without a real click, and the agent could not follow.
  const target = link?.getAttribute('target');
  const opensElsewhere =
    link && !staysInTab(target ?? document.querySelector<HTMLBaseElement>('base[target]')?.target ?? '');
  if (opensElsewhere) link.target = '_self';
  let click: Event | undefined;
  const adopt = (event: Event): void => action.adopt((click = event));
  addEventListener('click', adopt, { capture: true, once: true });
  action.press(() => source.click());
  removeEventListener('click', adopt, true);
  if (opensElsewhere && target) link.target = target;
  else if (opensElsewhere) link.removeAttribute('target');
  if (link && !click?.defaultPrevented && !/^(https?|javascript):$/.test(link.protocol)) action.noteEffect();
  return action.outcome;
}
