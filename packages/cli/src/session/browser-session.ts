import { waitAtMost } from '../../../runtime/src/wait-at-most.js';
import { attachToBrowser, type RunningBrowser, startBrowser } from './start-browser.js';
import { readStorageState } from './storage-state.js';
import { Tab } from './tab.js';

export interface SessionOptions {
  /** The path of a file in which Playwright has saved cookies and storage. */
  storageState?: string;
  /** The folder in which the browser keeps its profile. */
  profile?: string;
  headed?: boolean;
  /** The address of a running browser's DevTools. */
  cdp?: string;
}

/** A browser that takes longer to close is killed when the process exits. */
const CLOSE_MS = 2000;
/**
 * Playwright waits for ever for a new tab whose renderer dies as it starts, which would block every later
 * call.
 */
const NEW_TAB_MS = 30_000;

/**
 * A browser and one tab in it. Each starts when it is first needed, and again after it has crashed or closed.
 */
export class BrowserSession {
  readonly #options: SessionOptions;
  #browser?: RunningBrowser;
  #tab?: Tab;
  #opening?: Promise<Tab>;
  #isDisposed = false;

  constructor(options: SessionOptions) {
    this.#options = options;
    // The file is read here only to report a fault early. Each start reads it again, as it may have been
    // replaced.
    if (options.storageState) readStorageState(options.storageState);
  }

  /** The session's tab, or a new and blank one if that is gone. */
  async tab(): Promise<Tab> {
    if (this.#isDisposed) throw new Error('The browser session has ended.');
    if (this.#tab && !this.#tab.lostBecause) return this.#tab;
    return (this.#opening ??= this.#openTab().finally(() => (this.#opening = undefined)));
  }

  /** Closes the tab if its page has stopped responding, so that `tab()` opens a new one. */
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
    await waitAtMost(close(), { milliseconds: CLOSE_MS });
  }

  async #openTab(): Promise<Tab> {
    if (!this.#browser?.context.browser()?.isConnected()) {
      await this.#browser?.release();
      this.#browser = await this.#start();
    }
    const { headed, cdp } = this.#options;
    const opening = this.#browser.newPage().then((page) => Tab.create(page, Boolean(headed || cdp)));
    const onTimeout = (): never => {
      throw new Error(
        `The browser did not open a tab within ${NEW_TAB_MS / 1000} s, and may have crashed. Try again.`,
      );
    };
    this.#tab = await waitAtMost(opening, { milliseconds: NEW_TAB_MS, onTimeout });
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
