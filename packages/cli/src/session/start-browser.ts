import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { BrowserContext, LaunchOptions, Page } from 'playwright-core';
import { hasScheme } from '../address.js';
import { findChromium, launchOptions } from './chromium.js';
import { hasNativeWebMcp } from './agent/devtools.js';
import { causeOf, chromiumDriver } from './playwright.js';
import type { StorageState } from './storage-state.js';

/** A browser that this program has started or attached to. */
export interface RunningBrowser {
  context: BrowserContext;
  newPage(): Promise<Page>;
  /** Closes a browser that was started here, and only disconnects from any other. */
  release(): Promise<void>;
}

interface StartOptions {
  storageState?: StorageState;
  profile?: string;
  headed?: boolean;
}

/**
 * The usual reasons why a browser does not start, each with a pattern that finds it in the browser's output.
 */
const START_FAULTS: [pattern: RegExp, cause: string][] = [
  [
    /sandbox(ing)? failed|No usable sandbox/i,
    'this system does not let it set up its sandbox. Allow user namespaces, or install Chrome from its own package.',
  ],
  [
    /X ?server|\$DISPLAY/i,
    '--headed needs a display, and there is none. Set DISPLAY, or leave --headed out.',
  ],
  [
    /ProcessSingleton|SingletonLock|already in use|existing browser session/i,
    'another browser is using the --profile folder. Close that one, or attach to it with --cdp.',
  ],
];

function throwStartError(error: Error): never {
  const cause =
    START_FAULTS.find(([pattern]) => pattern.test(error.message))?.[1] ??
    `${causeOf(error).replace(/^Target .* closed$/, `${findChromium()} exited immediately`)}. Set CHROME_PATH to use another browser.`;
  throw new Error(`The browser did not start: ${cause}`, { cause: error });
}

/**
 * A browser that crashes or is killed leaves its temporary files, so it gets a folder that is removed after
 * it.
 */
function scratchFolder(): { path: string; remove(): void } {
  const path = mkdtempSync(join(tmpdir(), 'menupan-'));
  const remove = (): void => {
    process.off('exit', remove);
    rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  };
  process.on('exit', remove);
  return { path, remove };
}

async function launch(
  options: LaunchOptions,
  { storageState, profile, headed }: StartOptions,
): Promise<BrowserContext> {
  // With no viewport of its own, a page follows the size of its window.
  const contextOptions = { acceptDownloads: false, ...(headed && { viewport: null }) };
  if (profile)
    return chromiumDriver()
      .launchPersistentContext(profile, { ...options, ...contextOptions })
      .catch(throwStartError);
  const browser = await chromiumDriver().launch(options).catch(throwStartError);
  return browser.newContext({ ...contextOptions, storageState }).catch(async (error: unknown) => {
    await browser.close();
    throw new Error(`The browser refused the storage state (${causeOf(error)}). Save it again.`, {
      cause: error,
    });
  });
}

/** Creates the folder first, because Chromium silently uses another profile if it cannot create this one. */
function createProfileFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new Error(
      `The --profile folder ${path} cannot be created (${code}). Give a folder that you can write to.`,
      { cause: error },
    );
  }
}

export async function startBrowser(options: StartOptions): Promise<RunningBrowser> {
  if (options.profile) createProfileFolder(options.profile);
  const common = launchOptions({
    headless: !options.headed,
    // The command handles signals and the time limit itself.
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
    timeout: 0,
  });
  const scratch = scratchFolder();
  const context = await launch({ ...common, env: { ...process.env, TMPDIR: scratch.path } }, options).catch(
    (error: unknown) => {
      scratch.remove();
      throw error;
    },
  );
  const browser = context.browser()!;
  // A profile starts with a blank tab, which is used first.
  const spare = context.pages();
  return {
    context,
    async newPage() {
      const page = spare.pop() ?? (await context.newPage());
      if (await hasNativeWebMcp(page)) return page;
      await page.close();
      throw new Error(
        `This browser (version ${browser.version()}) has no WebMCP. Update it, or set CHROME_PATH to a newer Chrome.`,
      );
    },
    release: () => browser.close().finally(scratch.remove),
  };
}

export async function attachToBrowser(address: string): Promise<RunningBrowser> {
  const typed = address.trim().replace(/^\d+$/, 'localhost:$&');
  const endpoint = hasScheme(typed) ? typed : `http://${typed}`;
  const browser = await chromiumDriver()
    .connectOverCDP(endpoint, { noDefaults: true })
    .catch((error: unknown) => {
      throw new Error(
        `No browser answered at ${endpoint} (${causeOf(error)}). ` +
          'Start Chrome with --remote-debugging-port, --user-data-dir and --enable-features=WebMCP.',
        { cause: error },
      );
    });
  const context = browser.contexts()[0]!;
  // For a browser that Playwright attached to, `close` only disconnects.
  return { context, newPage: () => context.newPage(), release: () => browser.close() };
}
