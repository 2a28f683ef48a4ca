import type { Page } from 'playwright-core';
import { type Agent, type CallOptions, createAgent } from '../session/agent/agent.js';
import { transportFor } from '../session/agent/devtools.js';

export type { PageTool } from '../session/agent/transport.js';
export type { Agent, CallOptions };

/**
 * Returns an agent that lists and calls the tools of a Playwright page. The site need not use Menupan, and
 * the page may navigate before or after this call.
 *
 * In a Chromium that was launched with `--enable-features=WebMCP`, the agent uses DevTools, as real agents
 * do. In any other browser, the page must load the WebMCP polyfill.
 *
 * @example
 * import { expect, test } from '@playwright/test';
 * import { connect } from 'menupan/testing';
 *
 * test.use({ channel: 'chrome', launchOptions: { args: ['--enable-features=WebMCP'] } });
 *
 * test('an agent can add to the cart', async ({ page }) => {
 *   const agent = await connect(page);
 *   await page.goto('http://localhost:5173/');
 *   expect(await agent.call('add_to_cart', { productId: 'p1' })).toMatchObject({ ok: true });
 * });
 */
export async function connect(page: Page): Promise<Agent> {
  return createAgent(page, await transportFor(page));
}
