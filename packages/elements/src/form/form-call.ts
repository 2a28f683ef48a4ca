import { ToolError } from '../../../runtime/src/tool-error.js';
import type { Plan, ShownField } from '../../../runtime/src/tool.js';
import type { Input, ToolResult } from '../../../runtime/src/types.js';
import { rootOf } from '../live/live-page.js';

import { builtIn } from '../markup/dom.js';
import { Activation, type Readers } from '../outcome/activation.js';
import type { Request } from '../sources/source.js';
import { invalidControls, issueOf } from './controls.js';
import { defaultSubmit } from './default-submit.js';

import { type FilledForm, fillForm } from './prepare-form.js';
import { refuseInput } from './refuse-input.js';
import { addAgentField, catchSilentSubmit, fingerprint, submissionOf } from './submission.js';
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
  /** Whose submit is let through. While nobody's is, a page that submits on `change` sends nothing. */
  #turn?: 'person' | 'agent';
  #isPersons = false;

  #onPersonsSubmit?: () => void;
  #removeAgentField?: () => void;

  constructor(request: Request, form: HTMLFormElement, readers?: Readers) {
    this.#request = request;
    this.#form = form;
    this.#readers = readers;
    this.#activation = new Activation(request, readers);
  }

  /** `key` is shown first in the dialog. `button` is given when the tool is that button. */
  async plan(input: Input, key?: ShownField, button?: HTMLElement): Promise<Plan> {
    const form = this.#form;
    this.#listen('submit', (event) => this.#onSubmit(event as SubmitEvent));
    catchSilentSubmit(form, this.#activation.signal, () => this.#onSilentSubmit());
    marks?.unmark(form);
    let filled: FilledForm;
    try {
      filled = await fillForm(form, input, this.#request.tool.inputSchema, button);
    } catch (error) {
      this.#end(true);
      throw error;
    }
    const { submitter, needsPerson } = filled;
    const check = this.#watch(submitter);
    const { autosubmit } = this.#request;
    return {
      ask: Boolean(button) && !autosubmit,
      fields: key ? [key, ...filled.fields.filter(({ name }) => name !== key.name)] : filled.fields,
      voided: this.#voided.signal,
      personOnly: needsPerson,
      person: autosubmit && !needsPerson ? undefined : () => this.#awaitPerson(filled),
      run: () => {
        if (this.#isPersons) return this.#activation.outcome;
        check();
        this.#voided.signal.throwIfAborted();
        this.#turn = 'agent';
        // A click, as a person's would, also runs the button's own listeners.
        const press = (): void => {
          if (submitter) submitter.click();
          else builtIn(form, 'requestSubmit').call(form);
          if (this.#activation.hasStarted) return;
          const invalid = submissionOf(form, submitter).validates ? invalidControls(form) : [];
          if (invalid.length) throw refuseInput(invalid.map(issueOf), this.#request.tool.inputSchema);
        };
        return this.#activation.press(press, form);
      },
      settle: (reply) => this.#end(this.#mustRestore(reply)),
    };
  }

  #listen(type: string, listener: (event: Event) => void): void {
    const root = rootOf(this.#form);
    const target = root === document ? window : root;
    target.addEventListener(type, (event) => event.target === this.#form && listener(event), {
      capture: true,
      signal: this.#activation.signal,
    });
  }

  /** Voids the approval when the form changes. Returns the check, for what sends no event. */
  #watch(submitter?: HTMLElement): () => void {
    const form = this.#form;
    const approved = fingerprint(form, submitter);
    const check = (): void => {
      if (this.#activation.hasStarted) return;
      if (!builtIn(form, 'isConnected'))
        this.#void('unavailable', 'The form was removed from the page.', 'List the tools again.');
      else if (!this.#turn && fingerprint(form, submitter) !== approved)
        this.#void('cancelled', 'The form changed after it was filled in.', 'Call again.');
    };
    const observer = new MutationObserver(check);
    const { signal } = this.#activation;
    for (const root of [document, rootOf(form)]) {
      observer.observe(root, { subtree: true, childList: true, attributes: true });
      for (const type of ['input', 'change']) root.addEventListener(type, check, { capture: true, signal });
    }
    signal.addEventListener('abort', () => observer.disconnect());
    this.#listen(
      'reset',
      () =>
        this.#activation.hasStarted ||
        this.#void('declined', 'The form was reset.', 'Ask the person what they want.'),
    );
    check();
    return check;
  }

  #void(code: string, cause: string, advice: string): void {
    this.#voided.abort(new ToolError(`${cause} Nothing ran. ${advice}`, { code }));
  }

  #awaitPerson({ controls, submitter }: FilledForm): Promise<void> {
    this.#turn = 'person';
    void import('./mark.js').then((loaded) => {
      marks = loaded;
      if (this.#turn) marks.markFilled(this.#form, controls, submitter);
    });
    return new Promise((resolve) => (this.#onPersonsSubmit = resolve));
  }

  #onSubmit(event: SubmitEvent): void {
    const turn = this.#turn;
    // Once the page has taken over, it may submit again by itself, after a captcha say.
    if (!turn && this.#activation.isWithPage) return;
    this.#turn = undefined;
    try {
      if (!turn) throw new Error('Nobody has approved this submit.');
      this.#request.announce();
    } catch (refusal) {
      event.preventDefault();
      event.stopImmediatePropagation();
      if (turn) this.#voided.abort(refusal);
      return;
    }
    const { binding, element } = this.#request;
    this.#isPersons = turn === 'person';
    binding.held = this.#isPersons;
    this.#removeAgentField = addAgentField(this.#form, element);
    setTimeout(() => this.#dropAgentField());
    this.#activation.follow(event, this.#form, () =>
      defaultSubmit(
        this.#request,
        this.#form,
        event.submitter,
        this.#isPersons,
        this.#activation.redactor,
        this.#readers,
      ),
    );
    this.#onPersonsSubmit?.();
  }

  /** `form.submit()` goes through only as part of an approved submit: in a listener, or behind a button. */
  #onSilentSubmit(): void {
    const activation = this.#activation;
    if (!this.#turn && !activation.isWithPage && !activation.isDispatching) return;
    this.#isPersons ||= this.#turn === 'person';
    this.#turn = undefined;
    const form = this.#form;
    const { url } = defaultSubmit(this.#request, form, null, false, activation.redactor.learn(document));
    const removeAgentField = addAgentField(form, this.#request.element);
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
    this.#turn = undefined;
    // The browser reads the fields after the person's submit event, which may still be under way.
    if (!this.#isPersons) this.#dropAgentField();
    if (restore) {
      this.#activation.isWithPage = false;
      undoFill(this.#form);
      marks?.unmark(this.#form);
    }

    this.#activation.end();
    if (binding.held) binding.invalidate();
    binding.held = false;
  }
}
