import type { Page } from 'playwright-core';
import { type Agent, type CallOptions, createAgent } from '../session/agent/agent.js';
import { transportFor } from '../session/agent/devtools.js';

export type { PageTool } from '../session/agent/transport.js';
export type { Agent, CallOptions };

/**
 * Plays the agent on a Playwright page, before or after it has navigated: through DevTools where WebMCP
 * is native, else through the page's polyfill.
 */
export async function connect(page: Page): Promise<Agent> {
  return createAgent(page, await transportFor(page));
}
