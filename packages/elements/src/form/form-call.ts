import type { Plan, ShownField } from '../../../runtime/src/tool.js';
import type { Input, ToolResult } from '../../../runtime/src/types.js';
import { builtIn } from '../markup/dom.js';
import { Activation, type Readers } from '../outcome/activation.js';
import type { Request } from '../sources/source.js';
import { watchApproved } from './approval.js';
import { invalidControls } from './controls.js';
import { defaultSubmit } from './default-submit.js';
import { type FilledForm, fillForm } from './prepare-form.js';
import { addAgentField, noteButtons, submissionOf } from './submission.js';
import { SubmitGate } from './submit-gate.js';
import { undoFill } from './undo.js';

/** Loaded when a form first waits for the person. */
let marks: typeof import('./mark.js') | undefined;

/** One call on one form: it is filled in, approved, submitted once, and restored if nothing came of it. */
export class FormCall {
  readonly #request: Request;
  readonly #form: HTMLFormElement;
  readonly #readers?: Readers;
  readonly #activation: Activation;
  readonly #voided = new AbortController();
  readonly #gate: SubmitGate;
  #isPersons = false;
  #seen: string[] = [];
  #onPersonsSubmit?: () => void;
  #removeAgentField?: () => void;

  constructor(request: Request, form: HTMLFormElement, readers?: Readers) {
    this.#request = request;
    this.#form = form;
    this.#readers = readers;
    this.#activation = new Activation(request, readers);
    this.#gate = new SubmitGate(form, (event) => (event ? this.#onSubmit(event) : this.#onSilentSubmit()));
  }

  /** `key` is shown first in the dialog. `button` is given when the tool is that button. */
  async plan(input: Input, key?: ShownField, button?: HTMLElement): Promise<Plan> {
    const form = this.#form;
    marks?.unmark(form);
    let filled: FilledForm;
    try {
      filled = await fillForm(form, input, this.#request.tool.inputSchema, button);
    } catch (error) {
      this.#end(true);
      throw error;
    }
    const { submitter, needsPerson } = filled;
    const activation = this.#activation;
    this.#seen = key ? [key.name, ...filled.seen] : filled.seen;
    const check = watchApproved(form, submitter, activation, this.#gate, this.#voided);
    const { autosubmit } = this.#request;
    return {
      ask: Boolean(button) && !autosubmit,
      get fields() {
        return key ? [key, ...filled.fields().filter(({ name }) => name !== key.name)] : filled.fields();
      },
      voided: this.#voided.signal,
      personOnly: needsPerson,
      person: autosubmit && !needsPerson ? undefined : () => this.#awaitPerson(filled),
      run: () => (this.#isPersons ? activation.outcome : this.#press(submitter, check)),
      settle: (reply) => this.#end(this.#mustRestore(reply)),
    };
  }

  async #press(submitter: HTMLElement | undefined, checkApproval: () => void): Promise<unknown> {
    const [form, activation] = [this.#form, this.#activation];
    checkApproval();
    this.#voided.signal.throwIfAborted();
    this.#gate.turn = 'agent';
    // A listener of the button may send the form and then clear it, so this is read first.
    const invalid = submissionOf(form, submitter).validates ? invalidControls(form) : [];
    // A click, as a person's would, also runs the button's own listeners.
    const outcome = activation.press(
      () => (submitter ? submitter.click() : builtIn(form, 'requestSubmit').call(form)),
      form,
    );
    if (activation.hasStarted || !invalid.length) return outcome;
    this.#gate.turn = undefined;
    throw (await import('./refusals.js')).refuseControls(invalid, this.#request.tool.inputSchema);
  }

  #awaitPerson({ controls, submitter }: FilledForm): Promise<void> {
    this.#gate.turn = 'person';
    void import('./mark.js').then((loaded) => {
      marks = loaded;
      if (this.#gate.turn) marks.markFilled(this.#form, controls, submitter);
    });
    return new Promise((resolve) => (this.#onPersonsSubmit = resolve));
  }

  #onSubmit(event: SubmitEvent): void {
    const [form, activation, request] = [this.#form, this.#activation, this.#request];
    const turn = this.#gate.admit(event);
    // Once the page has taken over, it may submit again by itself, after a captcha say.
    if (!turn && activation.isWithPage) return;
    if (!turn || !this.#announce()) {
      event.preventDefault();
      return event.stopImmediatePropagation();
    }
    const isPersons = (request.binding.held = this.#isPersons = turn === 'person');
    this.#removeAgentField = addAgentField(form, request.element);
    setTimeout(() => this.#dropAgentField());
    const errand = { isPersons, onAnswer: noteButtons(form) };
    const invalid = invalidControls(form);
    activation.checkSilence = async () =>
      (await import('./refusals.js')).checkHeldBack(form, invalid, request.tool.inputSchema);
    activation.follow(event, form, () =>
      defaultSubmit(request, form, event.submitter, this.#seen, activation.redactor, this.#readers, errand),
    );
    this.#onPersonsSubmit?.();
  }

  /** Whether the page's `webmcp-call` listeners allow the call. */
  #announce(): boolean {
    try {
      this.#request.announce();
    } catch (refusal) {
      this.#voided.abort(refusal);
      return false;
    }
    return true;
  }

  /** `form.submit()` goes through only as part of an approved submit: in a listener, or behind a button. */
  #onSilentSubmit(): void {
    const [form, activation, request] = [this.#form, this.#activation, this.#request];
    const turn = this.#gate.admit();
    if (turn ? !this.#announce() : !activation.isWithPage && !activation.isDispatching) return;
    this.#isPersons ||= turn === 'person';
    const { url } = defaultSubmit(request, form, null, this.#seen, activation.redactor.learn(document));
    const removeAgentField = addAgentField(form, request.element);
    HTMLFormElement.prototype.submit.call(form);
    removeAgentField();
    activation.leave(url);
    this.#onPersonsSubmit?.();
  }

  #dropAgentField(): void {
    this.#removeAgentField?.();
    this.#removeAgentField = undefined;
  }

  #mustRestore(reply: ToolResult): boolean {
    // What the person submitted, or has yet to, is theirs.
    return !reply.ok && !this.#isPersons && reply.error.code !== 'needs_person';
  }

  #end(restore: boolean): void {
    const { binding } = this.#request;
    this.#gate.turn = undefined;
    // The browser reads the fields after the person's submit event, which may still be under way.
    if (!this.#isPersons) this.#dropAgentField();
    if (restore) {
      this.#activation.isWithPage = false;
      undoFill(this.#form);
      marks?.unmark(this.#form);
    }
    this.#gate.leave(this.#activation.isWithPage);
    this.#activation.end();
    if (binding.held) binding.invalidate();
    binding.held = false;
  }
}
