import { consentNow } from '../../../runtime/src/consent/gates.js';
import type { Plan, ShownField } from '../../../runtime/src/tool.js';
import type { Input, ToolResult } from '../../../runtime/src/types.js';
import { builtIn } from '../markup/dom.js';
import type { Field } from '../markup/fields.js';
import { Action, type ActionOptions } from '../outcome/action.js';
import { type HtmlCall, unsavedInputWarning } from '../outcome/html-call.js';
import { unconfirmed } from '../outcome/judge.js';
import { submissionOf } from '../page/submission.js';
import { FINISHED, inUntracedTask, nextTask } from '../page/waiting.js';
import { loadWidgetsFor } from '../page/widget-loader.js';
import type { Submitted } from '../watch/navigations.js';
import { type Control, invalidControls } from './controls.js';
import { Filling } from './fill.js';
import { FormEntry } from './form-entry.js';
import { announceFilled, markFilled, unmark } from './filled-mark.js';
import { watchPersonsPress } from './persons-press.js';
import { formChangedError, invalidControlsError, watchRemoval, watchValidation } from './form-errors.js';
import { CHANGED, SendGuard } from './send-guard.js';
import { noteLeftovers } from './sent-values.js';
import { addAgentField, fingerprint, hideUnseen, noteButtons, signatureOf } from './prepare-submit.js';
import { gateSubmits } from './submit-gate.js';

/**
 * The phase of a call decides what happens when its form is submitted.
 *
 * | Phase     | Follows   | Meaning                           | A submit is                          |
 * |-----------|-----------|-----------------------------------|--------------------------------------|
 * | `asking`  |           | The form is still untouched       | left to the page                     |
 * | `filling` | `asking`  | Values are being entered          | blocked                              |
 * | `waiting` | `filling` | The person has to submit          | allowed if the person pressed for it |
 * | `pressed` | `filling` | The call has clicked the button   | allowed, once `SendGuard` agrees     |
 * | `sent`    | `pressed` | The page's script is handling it  | allowed                              |
 * | `theirs`  | `waiting` | The person has submitted the form | allowed                              |
 */
type Phase = 'asking' | 'filling' | 'waiting' | 'pressed' | 'sent' | 'theirs';

/**
 * Filling and the page's listeners can change values that the person approved, who is then asked again. This limit
 * ends the call on a page that keeps changing them.
 */
const MOST_QUESTIONS = 3;

/** Resolves when the previous call has restored its form. The next call waits for that. */
let restoring: Promise<unknown> | undefined;

/** Runs one call on one form: gets approval, fills it in, checks and submits it, and restores it after a failure. */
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

  /**
   * Prepares the call. `key` identifies one of several repeated forms, and leads the dialog's rows. `button` is
   * given when the tool is a submit button and not the whole form.
   */
  async plan(input: Input, key?: ShownField, button?: HTMLElement): Promise<Plan> {
    const form = this.#form;
    // A widget may have appeared since the tool was offered, so its code may still have to load.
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
    // The approval also covers the form's address and hidden fields, although the dialog does not show them.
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

  /** Marks the filled form, and resolves when the person has submitted it. */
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

  /** Submits the form for the agent. If its values differ from those that were approved, the person is asked again. */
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

  /** Clicks the submit button while a `SendGuard` checks what is sent, and waits for the outcome. */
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
    // Validity is read before the click, because a listener of the button may send the form and then clear it.
    const invalid = submissionOf(form, submitter).validates ? invalidControls(form) : [];
    const { hasWorkLeft } = this.#filling!;
    const action = this.#startAction({ signature }, (submitted) => guard.atSubmit(submitted));
    this.#phase = 'pressed';
    // Clicking the button runs its own listeners too, which `requestSubmit` would skip.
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

  /** Decides whether a submit may go ahead. `event` is missing when a script calls `form.submit()`. */
  #admit(event?: SubmitEvent): boolean {
    if (this.#phase === 'pressed') this.#phase = 'sent';
    if (this.#phase === 'waiting' && this.#isPersonsPress!() && this.#handOver(event?.submitter) && !event) {
      // The action started watching after this `submit()` began, so the call is repeated for the action to see.
      HTMLFormElement.prototype.submit.call(this.#form);
      return false;
    }
    const mayGo = (this.#phase === 'sent' || this.#phase === 'theirs') && !this.#action!.isOffStage;
    if (mayGo && event) this.#action!.adopt(event);
    return mayGo;
  }

  /** Starts following the person's own submit. Returns false if a `webmcp-call` listener refuses the call. */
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
    // A page that disables its button on submit expects to be unloaded, so if it stays, the button is enabled again.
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
    // A form that the person submitted is left alone. So is one that saves on change, as restoring would save again.
    if (this.#phase === 'theirs' || this.#call.call.caveat) return false;
    if (reply.ok) return Boolean(this.#call.tool.annotations?.readOnlyHint) && !reply.navigatingTo;
    const { code } = reply.error;
    // If the request may have worked, the new values stay. Otherwise the next call would send the old ones back.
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
