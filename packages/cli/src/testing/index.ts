import type { Page } from 'playwright-core';
import { type Agent, createAgent } from './agent.js';
import { throughDevTools } from './devtools.js';
import { throughPage } from './in-page.js';

export type { Agent };

/** Plays the agent on a Playwright page: through DevTools where WebMCP is native, else through the page's polyfill. */
export async function connect(page: Page): Promise<Agent> {
  const isNative = await page.evaluate(() => 'agentInvoked' in SubmitEvent.prototype);
  return createAgent(page, isNative ? await throughDevTools(page) : throughPage(page));
}
