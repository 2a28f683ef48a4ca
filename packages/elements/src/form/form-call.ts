import { consentNow } from '../../../runtime/src/consent/gates.js';
import type { Plan, ShownField } from '../../../runtime/src/tool.js';
import type { Input, ToolResult } from '../../../runtime/src/types.js';
import { builtIn } from '../markup/dom.js';
import type { Field } from '../markup/fields.js';
import { Action, type ActionOptions } from '../outcome/action.js';
import { type HtmlCall, unsavedInputWarning } from '../outcome/html-call.js';
import { unconfirmed } from '../outcome/judge.js';
import { submissionOf } from '../page/submission.js';
import { inUntracedTask, nextTask, FINISHED } from '../page/waiting.js';
import { loadWidgetsFor } from '../page/widget-loader.js';
import type { Submitted } from '../watch/navigations.js';
import { type Control, invalidControls } from './controls.js';
import { Filling } from './fill.js';
import { FormEntry } from './form-entry.js';
import { announceFilled, markFilled, unmark } from './filled-mark.js';
import { watchPersonsPress } from './persons-press.js';
import { watchValidation, formChangedError, invalidControlsError, watchRemoval } from './form-errors.js';
import { CHANGED, SendGuard } from './send-guard.js';
import { noteLeftovers } from './sent-values.js';
import { addAgentField, fingerprint, hideUnseen, noteButtons, signatureOf } from './prepare-submit.js';
import { gateSubmits } from './submit-gate.js';

/**
 * | Phase     | Follows   | A submit of the form               |
 * |-----------|-----------|------------------------------------|
 * | `asking`  |           | is the page's own affair           |
 * | `filling` | `asking`  | is held back                       |
 * | `waiting` | `filling` | goes if the person pressed for it  |
 * | `pressed` | `filling` | goes, after a last look            |
 * | `sent`    | `pressed` | goes: the page's script is at work |
 * | `theirs`  | `waiting` | goes: the person has submitted     |
 */
type Phase = 'asking' | 'filling' | 'waiting' | 'pressed' | 'sent' | 'theirs';

/** Filling can change what was shown, and so can the page's listeners after it. A page may never stop. */
const MOST_QUESTIONS = 3;

/** The previous call's restoring of its form, which the next must not overtake. */
let restoring: Promise<unknown> | undefined;

/** One call on one form: it is approved, filled in, compared, submitted once, and restored if nothing came of it. */
export class FormCall {
  readonly #call: HtmlCall;
  readonly #form: HTMLFormElement;
  readonly #lifetime = new AbortController();
  readonly #voided = new AbortController();
  readonly #personsSubmit = Promise.withResolvers<void>();
  #phase: Phase = 'asking';
  #entry!: FormEntry;
  #plan!: Plan;
  #filling?: Filling;
  #action?: Action;
  #isPersonsPress?: () => boolean;
  #stopWaiting?: () => void;

  constructor(call: HtmlCall, form: HTMLFormElement) {
    this.#call = call;
    this.#form = form;
  }

  /** `key` is shown first in the dialog. `button` is given when the tool is that button. */
  async plan(input: Input, key?: ShownField, button?: HTMLElement): Promise<Plan> {
    const form = this.#form;
    // A widget may have started since the tool was offered, and its code may still be on its way.
    await Promise.all([restoring, loadWidgetsFor(form)]);
    const entry = (this.#entry = new FormEntry(this.#call, form, input, key, button));
    const before = fingerprint(form);
    watchRemoval(form, this.#lifetime.signal, (error) => this.#action || this.#voided.abort(error));
    return (this.#plan = {
      get fields() {
        return entry.question(false);
      },
      reason: unsavedInputWarning(this.#call, form),
      voided: this.#voided.signal,
      fill: () => inUntracedTask(() => this.#fill(before)),
      person: () => this.#awaitPerson(),
      run: () => this.#action?.outcome ?? this.#submit(input),
      settle: (reply) => this.#end(reply),
    });
  }

  async #fill(before: string): Promise<void> {
    const [form, entry] = [this.#form, this.#entry];
    const { call, tool, element } = this.#call;
    call.signal.throwIfAborted();
    // The dialog does not show where the form goes, or its hidden fields, but the approval was for them too.
    if (fingerprint(form) !== before) throw formChangedError();
    if (consentNow({ ...tool, element }) !== 'submit') this.#call.announce();
    this.#phase = 'filling';
    unmark(form);
    this.#filling = new Filling(form, () => {
      call.caveat =
        'The form was not submitted, but filling it in made the page send a request, which may have saved something.';
    });
    gateSubmits(form, this.#lifetime.signal, (event) => this.#admit(event));
    const current = (name: string): Field<Control> | undefined =>
      entry.read().parts.fields.find((field) => field.name === name);
    this.#plan.personOnly = entry.check(await this.#filling.fill(entry.assignments, current, call.signal));
    announceFilled(form, tool.name);
  }

  #awaitPerson(): Promise<void> {
    const pressing = new AbortController();
    const signal = AbortSignal.any([pressing.signal, this.#lifetime.signal]);
    const isPress = watchPersonsPress(this.#form, signal, {
      submitter: this.#entry.submitter(),
      // The button's own listener may send the form, with no submit event at all.
      onSubmitButton: (click, button) => {
        const isStopped = submissionOf(this.#form, button).validates && invalidControls(this.#form).length;
        if (!isStopped && this.#handOver(button)) this.#action!.adopt(click);
      },
      onWrite: () =>
        (this.#call.call.caveat = 'The person pressed a button of the form, which sent a request.'),
    });
    this.#phase = 'waiting';
    this.#stopWaiting = () => pressing.abort(FINISHED);
    this.#isPersonsPress = isPress;
    this.#mark();
    return this.#personsSubmit.promise;
  }

  #mark(): void {
    markFilled(
      this.#form,
      this.#entry.assignments.flatMap(({ field }) => field.controls),
      this.#entry.submitter(),
    );
  }

  /** Submits for the agent, asking again first whenever the form no longer reads as it was approved. */
  async #submit(input: Input): Promise<unknown> {
    const { call } = this.#call;
    for (let questions = 1; ; questions++) {
      if (!call.isApproved(() => this.#entry.shown())) {
        if (questions === MOST_QUESTIONS) throw formChangedError();
        await call.ask({ fields: this.#entry.question(true), reason: 'changed' });
      }
      try {
        return await inUntracedTask(() => this.#press(input));
      } catch (error) {
        if (error !== CHANGED) throw error;
        this.#action?.end();
        [this.#phase, this.#action] = ['filling', undefined];
      }
    }
  }

  async #press(input: Input): Promise<unknown> {
    const [form, entry] = [this.#form, this.#entry];
    const { call, tool } = this.#call;
    call.signal.throwIfAborted();
    this.#voided.signal.throwIfAborted();
    const submitter = entry.submitter();
    const guard = new SendGuard(this.#call, form, entry, input);
    const signature = signatureOf(form, submitter);
    signature.inspect = (request) => {
      try {
        guard.atRequest(request, request.url.origin + request.url.pathname === signature.address);
      } catch (refusal) {
        action.stop(refusal);
        throw new DOMException(
          'Menupan blocked this request: its values differ from those that the agent gave.',
          'AbortError',
        );
      }
    };
    guard.beforePress();
    // A listener of the button may send the form and then clear it, so this is read first.
    const invalid = submissionOf(form, submitter).validates ? invalidControls(form) : [];
    const { hasWorkLeft } = this.#filling!;
    const action = this.#startAction({ signature }, (submitted) => guard.atSubmit(submitted));
    this.#phase = 'pressed';
    // A click, as a person's would, also runs the button's own listeners.
    action.press(
      () => (submitter ? submitter.click() : builtIn(form, 'requestSubmit').call(form)),
      submitter,
    );
    if (this.#phase === 'pressed' && invalid.length) throw invalidControlsError(invalid, tool.inputSchema);
    const result = await action.outcome;
    if (hasWorkLeft && action.hasSent && !guard.sawAllValuesSent)
      throw unconfirmed('The page sent a request too early, and the new values were not in it.');
    call.sent = guard.sent();
    return result;
  }

  /** Whether a submit may go. `event` is missing when a script calls `form.submit()`. */
  #admit(event?: SubmitEvent): boolean {
    if (this.#phase === 'pressed') this.#phase = 'sent';
    if (this.#phase === 'waiting' && this.#isPersonsPress!() && this.#handOver(event?.submitter) && !event) {
      // The action has only now begun to watch, so it must see this `submit()` from its start.
      HTMLFormElement.prototype.submit.call(this.#form);
      return false;
    }
    const mayGo = (this.#phase === 'sent' || this.#phase === 'theirs') && !this.#action!.isOffStage;
    if (mayGo && event) this.#action!.adopt(event);
    return mayGo;
  }

  /** The person has submitted, so the call now follows their action. Returns false if the page refuses the call. */
  #handOver(submitter?: HTMLElement | null): boolean {
    if (!this.#isAllowedByPage()) return false;
    this.#stopWaiting!();
    this.#phase = 'theirs';
    this.#call.hold();
    this.#startAction({ isPersons: true, signature: signatureOf(this.#form, submitter) });
    void nextTask().then(() => this.#personsSubmit.resolve());
    return true;
  }

  #isAllowedByPage(): boolean {
    try {
      this.#call.announce();
    } catch (refusal) {
      this.#voided.abort(refusal);
    }
    return !this.#voided.signal.aborted;
  }

  #startAction(options: Partial<ActionOptions>, inspect?: (submitted: Submitted) => void): Action {
    const [form, entry] = [this.#form, this.#entry];
    const { signal } = this.#lifetime;
    const seen = entry.seenNames();
    signal.addEventListener('abort', addAgentField(form, this.#call.element));
    const unlockButtons = noteButtons(form);
    // A page that locks its button on submit counts on being left.
    signal.addEventListener('abort', () => action.wasKeptOnPage && unlockButtons());
    const action: Action = new Action(this.#call, {
      ...options,
      source: form,
      fields: entry.paths(),
      wasWarned: Boolean(this.#plan.reason),
      shown: () => entry.shown(),
      heldBack: watchValidation(form, this.#call.tool.inputSchema),
      inspect(submitted) {
        hideUnseen(submitted, seen, action.redactor);
        inspect?.(submitted);
      },
    });
    return (this.#action = action);
  }

  #mustRestore(reply: ToolResult): boolean {
    // What the person submitted, or has yet to, is theirs. Restoring what the page has saved would save again.
    if (this.#phase === 'theirs' || this.#call.call.caveat) return false;
    if (reply.ok) return Boolean(this.#call.tool.annotations?.readOnlyHint) && !reply.navigatingTo;
    const { code } = reply.error;
    // After a request that may have worked, the old values would be written back by the next call.
    return code !== 'needs_person' && (!this.#action?.hasSent || code === 'failed' || code === 'http_error');
  }

  #end(reply: ToolResult): void {
    const filling = this.#filling;
    const mustRestore = this.#mustRestore(reply);
    this.#action?.end();
    this.#lifetime.abort(FINISHED);
    if (!filling) return;
    if (mustRestore) unmark(this.#form);
    else noteLeftovers(this.#form, this.#entry.assignments);
    if (!reply.ok && reply.error.code === 'needs_person' && this.#phase !== 'waiting') this.#mark();
    restoring = (mustRestore ? filling.undo() : Promise.resolve())
      .catch(reportError)
      .then(() => void filling.release());
  }
}
