import { setTimeout as delay } from 'node:timers/promises';
import type { Dialog } from 'playwright-core';
import { reveal } from '../../../../runtime/src/consent/ui/reveal.js';
import type { Tab } from '../tab.js';
import { pressInDialog, readDialog } from './dialog-question.js';
import { findQuestion, isWaiting, type OpenQuestion } from './find-question.js';
import { readForm, submitterOrReason } from './form-question.js';
import { press } from './press.js';
import { questionText, revealRow, rowsOfInput } from './question-text.js';

/**
 * Says who answers when a call needs consent. Without `yes`, a question in a visible page is answered in that
 * page.
 */
export interface ConsentPolicy {
  /** Accepts every question without asking anyone. */
  yes?: boolean;
  /**
   * Asks the person in their MCP client. It rejects if they cannot be asked. Aborting `signal` withdraws the
   * question.
   */
  ask?(question: string, signal: AbortSignal): Promise<boolean>;
  /** A sentence that names the ways to allow a call, for when nobody can be asked. */
  advice: string;
}

/**
 * `unasked` means that nobody could be asked. It stops the call as `no` does, but the reply is worded
 * differently.
 */
export type ConsentAnswer = 'yes' | 'no' | 'unasked';

/**
 * A question from the page that was not accepted: Menupan's dialog, a filled-in form or the browser's
 * `confirm()`. An obstacle is a form that this program cannot submit, whatever the answer.
 */
export type UnacceptedQuestion =
  | { kind: 'dialog' | 'form'; answer: ConsentAnswer }
  | { kind: 'confirm'; answer: ConsentAnswer; message: string }
  | { kind: 'obstacle'; message: string };

const POLL_MS = 40;

/** A longer question may not fit in the browser's `confirm()`, which would then hide some of it. */
const CONFIRM_LIMITS = { characters: 1500, lines: 30 };

/**
 * Passes the questions that one call raises to the person, and enters their answers in the page, until
 * `dispose`.
 */
export class ConsentRelay {
  unaccepted?: UnacceptedQuestion;
  readonly #tab: Tab;
  readonly #consent: ConsentPolicy;
  readonly #toolName: string;
  readonly #input: object;
  /** Aborts when the relay is disposed of. */
  readonly #disposed = new AbortController();
  readonly #callCancelled = new AbortController();
  #openDialog?: Dialog;
  readonly #onDialog = (dialog: Dialog): void => void this.#answerBrowserDialog(dialog).catch(() => {});

  /** `signal` cancels the call. */
  constructor(tab: Tab, consent: ConsentPolicy, toolName: string, input: object, signal?: AbortSignal) {
    this.#tab = tab;
    this.#consent = consent;
    this.#toolName = toolName;
    this.#input = input;
    tab.page.on('dialog', this.#onDialog);
    const cancel = (): void => {
      this.#callCancelled.abort();
      this.dispose();
    };
    if (signal?.aborted) cancel();
    signal?.addEventListener('abort', cancel, { signal: this.#disposed.signal });
  }

  /** Aborts when the call is to be cancelled: by its caller, or because its form will not be submitted. */
  get signal(): AbortSignal {
    return this.#callCancelled.signal;
  }

  get canAsk(): boolean {
    return Boolean(this.#consent.yes || this.#consent.ask || this.#tab.hasWindow);
  }

  /**
   * Gets an answer to `text`: from `--yes`, else from the MCP client, else from a `confirm()` in the window.
   */
  async ask(text: string, signal: AbortSignal = this.#disposed.signal): Promise<ConsentAnswer> {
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
    while (await pause(this.#disposed.signal)) {
      const question = await findQuestion(this.#tab.page, callId).catch(() => undefined);
      if (!question) continue;
      // Answering fails if the page goes away, and the call's own reply reports that.
      await this.#answer(question).catch(() => {});
      await question.element.dispose().catch(() => {});
    }
  }

  dispose(): void {
    this.#disposed.abort();
    this.#tab.page.off('dialog', this.#onDialog);
    // An open `confirm()` would block the page, and could still be accepted.
    this.#openDialog?.dismiss().catch(() => {});
  }

  get #personAnswersInPage(): boolean {
    return this.#tab.hasWindow && !this.#consent.yes;
  }

  async #askInWindow(text: string): Promise<boolean | undefined> {
    const fits = text.length <= CONFIRM_LIMITS.characters && text.split('\n').length <= CONFIRM_LIMITS.lines;
    if (!this.#tab.hasWindow || !fits) return undefined;
    await this.#tab.page.bringToFront();
    return this.#tab.page.evaluate((question) => confirm(question), text);
  }

  async #answer(question: OpenQuestion): Promise<void> {
    if (this.#disposed.signal.aborted) return;
    if (this.#personAnswersInPage) return this.#tab.page.bringToFront();
    return question.kind === 'dialog' ? this.#answerDialog(question) : this.#answerForm(question);
  }

  async #answerDialog(question: OpenQuestion): Promise<void> {
    const answer = await this.#askAbout(question, () => readDialog(question.element));
    if (!answer) return;
    if (answer !== 'yes') this.unaccepted = { kind: 'dialog', answer };
    await pressInDialog(question.element, answer === 'yes' ? 'accept' : 'decline');
  }

  async #answerForm(question: OpenQuestion): Promise<void> {
    const submitter = await submitterOrReason(question.element);
    if (typeof submitter === 'string') return this.#declineForm({ kind: 'obstacle', message: submitter });
    // A call that ends restores its form's earlier values, and those must not be submitted.
    const checkWaiting = async (): Promise<void> => {
      if (!(await this.#isOpen(question))) throw new Error('The form no longer waits.');
    };
    try {
      const answer = await this.#askAbout(question, () =>
        readForm(question.element, submitter, this.#toolName, this.#input),
      );
      if (!answer) return;
      if (answer !== 'yes') this.#declineForm({ kind: 'form', answer });
      else if (!(await press(submitter, checkWaiting)))
        this.#declineForm({ kind: 'obstacle', message: 'Its button is hidden.' });
    } finally {
      await submitter.dispose();
    }
  }

  /**
   * A form has no Decline button, so its call is cancelled instead. In a window it is left for the person to
   * submit.
   */
  #declineForm(unaccepted: UnacceptedQuestion): void {
    if (this.#tab.hasWindow) return;
    this.unaccepted = unaccepted;
    this.#callCancelled.abort();
  }

  async #isOpen(question: OpenQuestion): Promise<boolean> {
    return (await isWaiting(question)) && !this.#disposed.signal.aborted;
  }

  /**
   * Asks the person, and asks again if the page changed the question while they were accepting it.
   * Resolves with undefined if the page stops waiting for an answer first.
   */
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
    // In a window, even --yes leaves these to the person: leaving may lose their work, and a prompt needs
    // their text.
    const isForPerson = this.#tab.hasWindow && (type === 'beforeunload' || type === 'prompt');
    if (this.#personAnswersInPage || isForPerson) return this.#tab.page.bringToFront();
    if (type !== 'confirm') return type === 'prompt' ? dialog.dismiss() : dialog.accept();
    const message = dialog.message();
    const asker = `${new URL(this.#tab.page.url()).host} asks, in a call to "${this.#toolName}":`;
    const answer = await this.ask(
      questionText([asker, reveal(message).replaceAll('↵\n', '\n')], rowsOfInput(this.#input).map(revealRow)),
    );
    if (answer === 'yes') return dialog.accept();
    this.unaccepted = { kind: 'confirm', answer, message };
    return dialog.dismiss();
  }
}

/** Waits between two polls. Resolves with false if `signal` has aborted. */
function pause(signal: AbortSignal): Promise<boolean> {
  return delay(POLL_MS, true, { signal }).catch(() => false);
}
