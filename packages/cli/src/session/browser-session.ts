import { setTimeout as delay } from 'node:timers/promises';
import { attachToBrowser, type RunningBrowser, startBrowser } from './start-browser.js';
import { readStorageState } from './storage-state.js';
import { Tab } from './tab.js';

export interface SessionOptions {
  /** The path of a file of Playwright's, with cookies and storage. */
  storageState?: string;
  /** The folder in which the browser keeps its profile. */
  profile?: string;
  headed?: boolean;
  /** The address of a running browser's DevTools. */
  cdp?: string;
}

/** A browser that takes longer to close is killed when the process exits. */
const CLOSE_MS = 2000;

/** A browser and one tab in it. Each starts when it is first needed, and again after it has crashed or closed. */
export class BrowserSession {
  readonly #options: SessionOptions;
  #browser?: RunningBrowser;
  #tab?: Tab;
  #opening?: Promise<Tab>;
  #isDisposed = false;

  constructor(options: SessionOptions) {
    this.#options = options;
    // A wrong file is reported at once. Each start reads it anew, as it may have been saved again.
    if (options.storageState) readStorageState(options.storageState);
  }

  /** The session's tab, or a new and blank one if that is gone. */
  async tab(): Promise<Tab> {
    if (this.#isDisposed) throw new Error('The browser session has ended.');
    if (this.#tab && !this.#tab.loss) return this.#tab;
    return (this.#opening ??= this.#openTab().finally(() => (this.#opening = undefined)));
  }

  /** Lets the next `tab` start afresh if the page has stopped responding. */
  async dropFrozenTab(): Promise<void> {
    await this.#tab?.closeIfFrozen();
  }

  /** Closes the tab, and the browser too unless it was running before. */
  async dispose(): Promise<void> {
    this.#isDisposed = true;
    const close = async (): Promise<void> => {
      await this.#opening?.catch(() => {});
      if (this.#options.cdp) await this.#tab?.closeUnlessTypedIn();
      await this.#browser?.release();
    };
    await Promise.race([close(), delay(CLOSE_MS, undefined, { ref: false })]);
  }

  async #openTab(): Promise<Tab> {
    if (!this.#browser?.context.browser()?.isConnected()) {
      await this.#browser?.release();
      this.#browser = await this.#start();
    }
    const { headed, cdp } = this.#options;
    this.#tab = await Tab.on(await this.#browser.newPage(), Boolean(headed || cdp));
    return this.#tab;
  }

  async #start(): Promise<RunningBrowser> {
    const { storageState: file, profile, headed, cdp } = this.#options;
    const browser = await (cdp
      ? attachToBrowser(cdp)
      : startBrowser({ profile, headed, storageState: file ? readStorageState(file) : undefined }));
    // Without a listener, Playwright would answer every dialog, even in the person's other tabs.
    if (headed || cdp) browser.context.on('dialog', () => {});
    return browser;
  }
}
