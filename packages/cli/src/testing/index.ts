import type { Page } from 'playwright-core';
import { type Agent, type CallOptions, createAgent } from './agent.js';
import { hasNativeWebMcp, throughDevTools } from './devtools.js';
import { throughPage } from './in-page.js';

export type { PageTool } from './transport.js';
export type { Agent, CallOptions };

/**
 * Plays the agent on a Playwright page, before or after it has navigated: through DevTools where WebMCP
 * is native, else through the page's polyfill.
 */
export async function connect(page: Page): Promise<Agent> {
  return createAgent(page, (await hasNativeWebMcp(page)) ? await throughDevTools(page) : throughPage(page));
}
