import { safeNames } from '../../../runtime/src/property-names.js';
import type { Plan, ShownField } from '../../../runtime/src/tool.js';
import type { Input, ToolResult } from '../../../runtime/src/types.js';
import { builtIn } from '../markup/dom.js';
import { Action } from '../outcome/action.js';
import type { HtmlCall } from '../outcome/html-call.js';
import { submissionOf } from '../page/submission.js';
import { apart, nextTask, OVER } from '../page/waiting.js';
import { watchApproved } from './approval.js';
import { controlsIn, invalidControls, nameOf } from './controls.js';
import { announceFilled, markFilled, unmark } from './mark.js';
import { type FilledForm, fillForm } from './prepare-form.js';
import { heldBackBy, refuseControls } from './refusals.js';
import { addAgentField, fingerprint, hideUnseen, noteButtons, signatureOf } from './submission.js';
import { gateSubmits, linger, onPersonsInput, stopLingering } from './submit-gate.js';
import { undoFill } from './undo.js';

/**
 * | Phase     | Follows           | A submit of the form              |
 * |-----------|-------------------|-----------------------------------|
 * | `filling` |                   | is held back                      |
 * | `filled`  | `filling`         | is held back                      |
 * | `waiting` | `filled`          | goes if the person made it        |
 * | `pressed` | `filled`          | goes                              |
 * | `sent`    | `pressed`         | goes: the page's script is at work |
 * | `theirs`  | `waiting`         | goes: the person has submitted    |
 */
type Phase = 'filling' | 'filled' | 'waiting' | 'pressed' | 'sent' | 'theirs';

/** One call on one form: it is filled in, approved, submitted once, and restored if nothing came of it. */
export class FormCall {
  readonly #call: HtmlCall;
  readonly #form: HTMLFormElement;
  readonly #lifetime = new AbortController();
  readonly #voided = new AbortController();
  readonly #personsSubmit = Promise.withResolvers<void>();
  #phase: Phase = 'filling';
  /** The names whose values an agent may see. */
  #seen: string[] = [];
  #hasPersonActed = false;
  #action?: Action;

  constructor(call: HtmlCall, form: HTMLFormElement) {
    this.#call = call;
    this.#form = form;
    stopLingering();
    gateSubmits(form, this.#lifetime.signal, (event) => this.#admit(event));
  }

  /** `key` is shown first in the dialog. `button` is given when the tool is that button. */
  async plan(input: Input, key?: ShownField, button?: HTMLElement): Promise<Plan> {
    const form = this.#form;
    unmark(form);
    const filled = await fillForm(form, input, this.#call.tool.inputSchema, button).catch(
      (error: unknown) => {
        this.#end(true);
        throw error;
      },
    );
    const { submitter, needsPerson } = filled;
    this.#phase = 'filled';
    this.#seen = key ? [key.name, ...filled.seen] : filled.seen;
    announceFilled(form, this.#call.tool.name);
    const approved = fingerprint(form, submitter);
    const checkApproval = watchApproved(
      form,
      this.#lifetime.signal,
      () => this.#phase === 'filled' && fingerprint(form, submitter) !== approved,
      (error) => this.#action || this.#voided.abort(error),
    );
    return {
      get fields() {
        return key ? [key, ...filled.fields().filter(({ name }) => name !== key.name)] : filled.fields();
      },
      voided: this.#voided.signal,
      personOnly: needsPerson,
      person: () => this.#awaitPerson(filled),
      run: () => this.#action?.outcome ?? apart(() => this.#press(submitter, checkApproval)),
      settle: (reply) => this.#end(this.#mustRestore(reply)),
    };
  }

  #press(submitter: HTMLElement | undefined, checkApproval: () => void): Promise<unknown> {
    const form = this.#form;
    this.#call.call.signal.throwIfAborted();
    checkApproval();
    this.#voided.signal.throwIfAborted();
    // A listener of the button may send the form and then clear it, so this is read first.
    const invalid = submissionOf(form, submitter).validates ? invalidControls(form) : [];
    const action = this.#startAction(submitter, false);
    this.#phase = 'pressed';
    // A click, as a person's would, also runs the button's own listeners.
    action.press(() => (submitter ? submitter.click() : builtIn(form, 'requestSubmit').call(form)));
    if (this.#phase === 'pressed' && invalid.length)
      throw refuseControls(invalid, this.#call.tool.inputSchema);
    return action.outcome;
  }

  #awaitPerson({ controls, submitter }: FilledForm): Promise<void> {
    this.#phase = 'waiting';
    onPersonsInput(this.#lifetime.signal, () => (this.#hasPersonActed = true));
    markFilled(this.#form, controls, submitter);
    return this.#personsSubmit.promise;
  }

  /** Whether a submit may go. `event` is missing when a script calls `form.submit()`. */
  #admit(event?: SubmitEvent): boolean {
    if (this.#phase === 'pressed') this.#phase = 'sent';
    else if (this.#phase === 'waiting' && this.#isPersons(event) && this.#isAllowedByPage()) {
      this.#phase = 'theirs';
      this.#call.hold();
      this.#startAction(event?.submitter, true);
      void nextTask().then(() => this.#personsSubmit.resolve());
    } else return (this.#phase === 'sent' || this.#phase === 'theirs') && !this.#action!.isOffStage;
    if (event) this.#action!.adopt(event);
    return true;
  }

  /** The event of a script's submit is trusted too, so it proves nothing. Automation has only an activation. */
  #isPersons(event?: Event): boolean {
    return this.#hasPersonActed || Boolean(event && navigator.userActivation.isActive);
  }

  #isAllowedByPage(): boolean {
    try {
      this.#call.announce();
    } catch (refusal) {
      this.#voided.abort(refusal);
    }
    return !this.#voided.signal.aborted;
  }

  #startAction(submitter: HTMLElement | null | undefined, isPersons: boolean): Action {
    const form = this.#form;
    const { element, tool } = this.#call;
    const { signal } = this.#lifetime;
    signal.addEventListener('abort', addAgentField(form, element));
    const unlockButtons = noteButtons(form);
    signal.addEventListener('abort', () => action.isOffStage && unlockButtons());
    const renamed = safeNames(tool.inputSchema ?? {});
    const names = new Set(
      controlsIn(form)
        .filter(({ type }) => type !== 'hidden')
        .map(nameOf)
        .filter(Boolean),
    );
    const action: Action = new Action(this.#call, {
      source: form,
      isPersons,
      fields: [...names].map((name) => [name, renamed.get(name) ?? name]),
      signature: signatureOf(form, submitter),
      onSubmitted: (submitted) => hideUnseen(submitted, this.#seen, action.redactor),
      heldBack: heldBackBy(form, tool.inputSchema),
    });
    return (this.#action = action);
  }

  #mustRestore(reply: ToolResult): boolean {
    // What the person submitted, or has yet to, is theirs.
    if (this.#phase === 'theirs') return false;
    return reply.ok ? Boolean(this.#action?.isOffStage) : reply.error.code !== 'needs_person';
  }

  #end(restore: boolean): void {
    this.#action?.end();
    this.#lifetime.abort(OVER);
    linger(this.#form);
    if (!restore) return;
    undoFill(this.#form);
    unmark(this.#form);
  }
}
