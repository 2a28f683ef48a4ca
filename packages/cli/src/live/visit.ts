import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Browser, Page, Response } from 'playwright-core';
import { findChromium, launchChromium } from '../browser.js';
import { progress } from '../terminal.js';
import { hasNativeWebMcp } from '../testing/devtools.js';
import { type Agent, connect, type PageTool } from '../testing/index.js';

export interface Visit {
  page: Page;
  agent: Agent;
  /** The answer that brought the page's current document. */
  response(): Response;
}

export interface VisitOptions {
  /** Seconds for the whole visit. */
  timeout: number;
  /** Runs before the page loads. */
  prepare?(page: Page): unknown;
  /** Added to the message of a time-out. */
  atTimeout?(): string;
}

// A page may register tools from a timer, which no request gives away.
const LATE_TOOLS_MS = 2000;
const STEADY_MS = 500;

const CLOSE_MS = 2000;

/** Playwright starts a message with the method's name, and ends it with a log. */
const gist = (error: Error): string => error.message.split('\n', 1)[0]!.replace(/^\w+\.\w+: /, '');

async function startBrowser(): Promise<Browser> {
  progress('Starting the browser');
  try {
    return await launchChromium({
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
      timeout: 0,
    });
  } catch (error) {
    const { message } = error as Error;
    if (!message.startsWith('browserType.launch')) throw error;
    const cause = /sandbox(ing)? failed|No usable sandbox/i.test(message)
      ? 'this system does not let it set up its sandbox. Allow user namespaces, or install Chrome from its own package'
      : gist(error as Error).replace(/^Target .* closed$/, `${findChromium()} ended at once`);
    throw new Error(`The browser did not start: ${cause}. CHROME_PATH chooses another.`, { cause: error });
  }
}

async function load(browser: Browser, url: URL, { prepare }: VisitOptions): Promise<Visit> {
  const page = await browser.newPage({ acceptDownloads: false });
  page.setDefaultTimeout(0);
  if (!(await hasNativeWebMcp(page))) {
    throw new Error(
      `This browser (version ${browser.version()}) has no WebMCP. Update it, or set CHROME_PATH to a newer Chrome.`,
    );
  }
  const agent = await connect(page);
  await prepare?.(page);
  let latest: Response | undefined;
  page.on('response', (response) => {
    if (response.request().isNavigationRequest() && response.frame() === page.mainFrame()) latest = response;
  });
  progress(`Loading ${url.href}`);
  // Pictures and the like are not waited for: the agent knows which requests can bring tools.
  await page.goto(url.href, { waitUntil: 'domcontentloaded' }).catch((error: Error) => {
    throw new Error(
      `${url.href} did not load (${gist(error).replace(/ at http.*/, '')}). Check the address, and that its server is running.`,
    );
  });
  if (latest!.status() >= 400)
    throw new Error(`${url.href} answered HTTP ${latest!.status()}. Check the address.`);
  return { page, agent, response: () => latest! };
}

/** Opens a page in a browser of its own, for as long as `work` takes or the time-out allows. */
export async function visit<T>(
  url: URL,
  options: VisitOptions,
  work: (visit: Visit) => Promise<T>,
): Promise<T> {
  let browser: Browser | undefined;
  const run = async (): Promise<T> => work(await load((browser = await startBrowser()), url, options));
  const expire = async (): Promise<never> => {
    await delay(options.timeout * 1000);
    throw new Error(
      `Gave up on ${url.href} after ${options.timeout} s.${options.atTimeout?.() ?? ''} --timeout allows longer.`,
    );
  };
  try {
    return await Promise.race([run(), expire()]);
  } finally {
    // A browser that will not close is killed when the process exits.
    await Promise.race([browser?.close(), delay(CLOSE_MS)]);
  }
}

/** The page's tools, once they have stopped changing, or at once if the one named `wanted` is there. */
export async function toolsOf({ page, agent }: Visit, wanted?: string): Promise<PageTool[]> {
  progress('Waiting for the tools');
  await page.waitForLoadState('load', { timeout: LATE_TOOLS_MS }).catch(() => {});
  let tools = await agent.tools();
  const giveUp = performance.now() + LATE_TOOLS_MS;
  while (!tools.some(({ name }) => name === wanted) && performance.now() < giveUp) {
    const earlier = tools;
    await delay(STEADY_MS);
    tools = await agent.tools();
    if (wanted === undefined && tools.length && isDeepStrictEqual(tools, earlier)) break;
  }
  return tools;
}
