import { setTimeout as delay } from 'node:timers/promises';
import type { Dialog } from 'playwright-core';
import { reveal } from '../../../../runtime/src/consent/ui/reveal.js';
import type { Tab } from '../tab.js';
import { pressInDialog, readDialog } from './dialog-question.js';
import { findQuestion, isWaiting, type OpenQuestion } from './find-question.js';
import { readForm, submitterOf } from './form-question.js';
import { press } from './press.js';
import { questionText, revealRow, rowsOfInput } from './question-text.js';

/** Who answers when a call needs consent. If neither does, the person answers in the tab's window, if it has one. */
export interface ConsentPolicy {
  /** Every question is accepted unasked. */
  yes?: boolean;
  /** Asks the person away from the page. It rejects if they cannot be asked, and `signal` withdraws the question. */
  ask?(question: string, signal: AbortSignal): Promise<boolean>;
  /** A sentence that names the ways to allow a call, for when nobody can be asked. */
  advice: string;
}

/** `unasked` is a no that no person gave. */
export type ConsentAnswer = 'yes' | 'no' | 'unasked';

/** A question of the page's that was not accepted. */
export type Refusal =
  | { kind: 'dialog' | 'form'; answer: ConsentAnswer }
  | { kind: 'confirm'; answer: ConsentAnswer; message: string }
  | { kind: 'obstacle'; message: string };

const POLL_MS = 40;

/** A longer question may not fit in the browser's `confirm()`, which would then hide some of it. */
const CONFIRM_LIMITS = { characters: 1500, lines: 30 };

/** Brings the questions of one call to the person, and their answers to the page. Nothing of it outlives `dispose`. */
export class Attendant {
  refusal?: Refusal;
  readonly #tab: Tab;
  readonly #consent: ConsentPolicy;
  readonly #name: string;
  readonly #input: object;
  readonly #ended = new AbortController();
  readonly #stopped = new AbortController();
  #openDialog?: Dialog;
  readonly #onDialog = (dialog: Dialog): void => void this.#answerBrowserDialog(dialog).catch(() => {});

  /** `signal` cancels the call. */
  constructor(tab: Tab, consent: ConsentPolicy, name: string, input: object, signal?: AbortSignal) {
    this.#tab = tab;
    this.#consent = consent;
    this.#name = name;
    this.#input = input;
    tab.page.on('dialog', this.#onDialog);
    const cancel = (): void => {
      this.#stopped.abort();
      this.dispose();
    };
    if (signal?.aborted) cancel();
    signal?.addEventListener('abort', cancel, { signal: this.#ended.signal });
  }

  /** Aborts when the call is to be cancelled: by its caller, or because its form will not be submitted. */
  get signal(): AbortSignal {
    return this.#stopped.signal;
  }

  get canAsk(): boolean {
    return Boolean(this.#consent.yes || this.#consent.ask || this.#tab.hasWindow);
  }

  /** Asks a question of our own, which the page has no dialog for. */
  async ask(text: string, signal: AbortSignal = this.#ended.signal): Promise<ConsentAnswer> {
    const { yes, ask } = this.#consent;
    if (signal.aborted) return 'no';
    if (yes) return 'yes';
    const asking = ask ? ask(text, signal) : this.#askInWindow(text);
    const isAccepted = await asking.catch(() => undefined);
    if (isAccepted === undefined) return 'unasked';
    return isAccepted && !signal.aborted ? 'yes' : 'no';
  }

  /** Answers the page's dialogs and waiting forms, from now until `dispose`. */
  async watchPage(): Promise<void> {
    const callId = crypto.randomUUID();
    while (await pause(this.#ended.signal)) {
      const question = await findQuestion(this.#tab.page, callId).catch(() => undefined);
      if (!question) continue;
      // A question fails when its page goes, which the call reports by itself.
      await this.#answer(question).catch(() => {});
      await question.element.dispose().catch(() => {});
    }
  }

  dispose(): void {
    this.#ended.abort();
    this.#tab.page.off('dialog', this.#onDialog);
    // An open `confirm()` would block the page, and could still be accepted.
    this.#openDialog?.dismiss().catch(() => {});
  }

  get #isLeftToWindow(): boolean {
    return this.#tab.hasWindow && !this.#consent.yes;
  }

  async #askInWindow(text: string): Promise<boolean | undefined> {
    const fits = text.length <= CONFIRM_LIMITS.characters && text.split('\n').length <= CONFIRM_LIMITS.lines;
    if (!this.#tab.hasWindow || !fits) return undefined;
    await this.#tab.page.bringToFront();
    return this.#tab.page.evaluate((question) => confirm(question), text);
  }

  async #answer(question: OpenQuestion): Promise<void> {
    if (this.#ended.signal.aborted) return;
    if (this.#isLeftToWindow) return this.#tab.page.bringToFront();
    return question.kind === 'dialog' ? this.#answerDialog(question) : this.#answerForm(question);
  }

  async #answerDialog(question: OpenQuestion): Promise<void> {
    const answer = await this.#askAbout(question, () => readDialog(question.element));
    if (!answer) return;
    if (answer !== 'yes') this.refusal = { kind: 'dialog', answer };
    await pressInDialog(question.element, answer === 'yes' ? 'accept' : 'decline');
  }

  async #answerForm(question: OpenQuestion): Promise<void> {
    const submitter = await submitterOf(question.element);
    if (typeof submitter === 'string') return this.#leaveForm({ kind: 'obstacle', message: submitter });
    // A call that ends puts its form back as it was, and that must not be submitted.
    const checkWaiting = async (): Promise<void> => {
      if (!(await this.#isOpen(question))) throw new Error('The form no longer waits.');
    };
    try {
      const answer = await this.#askAbout(question, () =>
        readForm(question.element, submitter, this.#name, this.#input),
      );
      if (!answer) return;
      if (answer !== 'yes') this.#leaveForm({ kind: 'form', answer });
      else if (!(await press(submitter, checkWaiting)))
        this.#leaveForm({ kind: 'obstacle', message: 'Its button is hidden.' });
    } finally {
      await submitter.dispose();
    }
  }

  /** A form has no button for a no, so its call is cancelled. In a window, the person can still submit it. */
  #leaveForm(refusal: Refusal): void {
    if (this.#tab.hasWindow) return;
    this.refusal = refusal;
    this.#stopped.abort();
  }

  async #isOpen(question: OpenQuestion): Promise<boolean> {
    return (await isWaiting(question)) && !this.#ended.signal.aborted;
  }

  /** Asks until the answer is about what the page shows now. Undefined if the page stopped waiting first. */
  async #askAbout(question: OpenQuestion, read: () => Promise<string>): Promise<ConsentAnswer | undefined> {
    const withdrawn = new AbortController();
    const withdrawOnceClosed = async (): Promise<void> => {
      while ((await pause(withdrawn.signal)) && (await this.#isOpen(question)));
      withdrawn.abort();
    };
    void withdrawOnceClosed();
    try {
      for (let text = await read(); ;) {
        const answer = await this.ask(text, withdrawn.signal);
        const shown = await read();
        if (!(await this.#isOpen(question))) return undefined;
        if (answer !== 'yes' || shown === text || this.#consent.yes) return answer;
        text = shown;
      }
    } finally {
      withdrawn.abort();
    }
  }

  async #answerBrowserDialog(dialog: Dialog): Promise<void> {
    this.#openDialog = dialog;
    const type = dialog.type();
    // Only in a window can leaving lose a person's work, or can anyone type into a prompt.
    const isPersons = this.#tab.hasWindow && (type === 'beforeunload' || type === 'prompt');
    if (this.#isLeftToWindow || isPersons) return this.#tab.page.bringToFront();
    if (type !== 'confirm') return type === 'prompt' ? dialog.dismiss() : dialog.accept();
    const message = dialog.message();
    const asker = `${new URL(this.#tab.page.url()).host} asks, in a call to "${this.#name}":`;
    const answer = await this.ask(
      questionText([asker, reveal(message).replaceAll('↵\n', '\n')], rowsOfInput(this.#input).map(revealRow)),
    );
    if (answer === 'yes') return dialog.accept();
    this.refusal = { kind: 'confirm', answer, message };
    return dialog.dismiss();
  }
}

/** Waits a moment. False if `signal` has aborted. */
function pause(signal: AbortSignal): Promise<boolean> {
  return delay(POLL_MS, true, { signal }).catch(() => false);
}
