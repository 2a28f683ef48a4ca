/** Accept ignores input for this long, as the permission prompts of Chromium and Firefox do. */
const ARMING_MS = 500;

/** Lets through only a press of Accept that a person began after they could see the dialog. */
export class AcceptGuard {
  readonly #button: HTMLElement;
  #timer?: ReturnType<typeof setTimeout>;
  #armed = false;
  /** The press under way began too early, or is a key that is held down. */
  #stale = false;

  constructor(button: HTMLElement, accept: () => void) {
    this.#button = button;
    for (const type of ['pointerdown', 'keydown']) {
      button.addEventListener(type, (event) => {
        if (event.isTrusted) this.#stale = !this.#armed || (event as KeyboardEvent).repeat === true;
      });
    }
    button.addEventListener('click', (event) => {
      if (!event.isTrusted) return;
      if (this.#armed && !this.#stale) accept();
      // The flag is cleared here because a screen reader's click has no pointerdown or keydown that would clear it.
      this.#stale = false;
    });
  }

  get isArmed(): boolean {
    return this.#armed;
  }

  /** Ignores Accept for `milliseconds` from now, and then lets it through. */
  arm(milliseconds = ARMING_MS): void {
    this.disarm();
    this.#timer = setTimeout(() => this.#setArmed(true), milliseconds);
  }

  disarm(): void {
    clearTimeout(this.#timer);
    this.#setArmed(false);
  }

  #setArmed(armed: boolean): void {
    this.#armed = armed;
    this.#button.setAttribute('aria-disabled', String(!armed));
  }
}
