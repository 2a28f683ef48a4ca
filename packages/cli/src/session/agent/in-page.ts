import type { Frame, Page } from 'playwright-core';
import { createDriver, type PageDriver, type DriverEnding } from './page-driver.js';
import { parseReply } from './replies.js';
import type { CallEnding, PageTool, Transport } from './transport.js';

const isNavigationError = (error: unknown): boolean =>
  /context was destroyed|navigat|detached/i.test(String(error));

/**
 * Reaches tools as a script in the page does. `hostExpression` evaluates there to the object that holds the
 * tools.
 */
export function throughPage(page: Page | Frame, hostExpression = 'document.modelContext'): Transport {
  /**
   * Calls the page's driver. Resolves with undefined if the page has no WebMCP, and null if its document went
   * away.
   */
  async function drive<T>(method: keyof PageDriver, ...values: string[]): Promise<T | null | undefined> {
    // Values cross as JSON text, so that no handle to an object of the page is left behind.
    const script = `(async (host) => {
      if (!host?.getTools) return;
      const drivers = (globalThis[Symbol.for('menupan.agent')] ??= new WeakMap());
      if (!drivers.has(host)) drivers.set(host, (${createDriver})(host));
      return JSON.stringify(await drivers.get(host).${method}(...${JSON.stringify(values)}));
    })(${hostExpression})`;
    const json = await page.evaluate<string | undefined>(script).catch((error: unknown) => {
      if (!isNavigationError(error)) throw error;
      return 'null';
    });
    return json ? (JSON.parse(json) as T) : undefined;
  }

  return {
    async list() {
      for (;;) {
        const tools = await drive<PageTool[]>('list');
        if (tools !== null) return tools;
      }
    },
    async send(name, input) {
      const id = crypto.randomUUID();
      const askForEnding = (): Promise<DriverEnding | null | undefined> => drive<DriverEnding>('ending', id);
      // The ending is asked for before the call is sent, because a tool can reply and leave the page at once.
      const asked = askForEnding().catch(() => null);
      const sent = await drive<boolean>('send', id, name, JSON.stringify(input));
      // A call that a navigation cut short may have run, so it counts as sent.
      if (!sent && sent !== null) return undefined;
      // A polyfill may have loaded after the ending was asked for, and before the call was sent.
      const ending = asked.then((end) => (end === undefined ? askForEnding() : end));
      return {
        ending: ending.then((end): CallEnding => {
          if (!end) return { left: true };
          return 'threw' in end ? end : { replied: parseReply(end.text) };
        }),
        cancel: async () => void (await drive('cancel', id)),
      };
    },
  };
}
