import { setTimeout as delay } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import type { Descriptor, ToolResult } from '../../../runtime/src/types.js';
import type { Transport } from './transport.js';

export interface Agent {
  /** The page's tools, sorted by name. */
  tools(): Promise<Descriptor[]>;
  /** Calls a tool, waiting for it to be registered first. */
  call(name: string, input?: object, options?: { signal?: AbortSignal }): Promise<ToolResult>;
  /** Presses Accept in the consent dialog, once it is open and takes input. */
  accept(): Promise<void>;
  decline(): Promise<void>;
}

const REGISTRATION_WAIT_MS = 5000;

export function createAgent(page: Page, transport: Transport): Agent {
  const press = (part: string): Promise<void> => page.locator(`dialog[open] [part~="${part}"]`).click();
  let lastSent: Promise<unknown> = Promise.resolve();

  async function whenRegistered(name: string): Promise<void> {
    for (const giveUp = Date.now() + REGISTRATION_WAIT_MS; ; await delay(20)) {
      const names = (await transport.list()).map((tool) => tool.name);
      if (names.includes(name)) return;
      if (Date.now() > giveUp)
        throw new Error(`The page has no tool "${name}". It has: ${names.join(', ') || 'none'}.`);
    }
  }

  return {
    async tools() {
      await page.waitForLoadState('networkidle', { timeout: REGISTRATION_WAIT_MS }).catch(() => {});
      return (await transport.list()).sort((a, b) => (a.name < b.name ? -1 : 1));
    },
    async call(name, input = {}, { signal } = {}) {
      // Calls reach the page in the order in which they were made.
      await (lastSent = lastSent.catch(() => {}).then(() => whenRegistered(name)));
      try {
        return (await transport.invoke(name, input, signal)) as ToolResult;
      } catch (error) {
        if (!signal?.aborted) throw error;
        return { ok: false, error: { code: 'cancelled', message: 'The call was cancelled.' } };
      }
    },
    accept: () => press('accept'),
    decline: () => press('decline'),
  };
}
