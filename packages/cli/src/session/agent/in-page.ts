import type { Frame, Page } from 'playwright-core';
import { createDriver, type Driver } from './page-driver.js';
import { parseReply } from './replies.js';
import type { CallEnding, PageTool, Transport } from './transport.js';

type Ending = { text: string } | { threw: string };

const isNavigation = (error: unknown): boolean =>
  /context was destroyed|navigat|detached/i.test(String(error));

/** Reaches tools as an in-page agent does. `expression` yields the host. */
export function throughPage(page: Page | Frame, expression = 'document.modelContext'): Transport {
  /** Undefined if there is no host, and null if the document went away meanwhile. */
  async function drive<T>(method: keyof Driver, ...values: string[]): Promise<T | null | undefined> {
    const script = `(async (host) => {
      if (!host?.getTools) return;
      const drivers = (globalThis[Symbol.for('menupan.agent')] ??= new WeakMap());
      if (!drivers.has(host)) drivers.set(host, (${createDriver})(host));
      return JSON.stringify(await drivers.get(host).${method}(...${JSON.stringify(values)}));
    })(${expression})`;
    const json = await page.evaluate<string | undefined>(script).catch((error: unknown) => {
      if (!isNavigation(error)) throw error;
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
      const askOutcome = (): Promise<Ending | null | undefined> => drive<Ending>('outcome', id);
      // Asked for first, as a tool can reply and leave the page before a later question arrives.
      const asked = askOutcome().catch(() => null);
      const sent = await drive<boolean>('send', id, name, JSON.stringify(input));
      // A call that a navigation cut short may have run, so it counts as sent.
      if (!sent && sent !== null) return undefined;
      // The host may have arrived between the two.
      const ending = asked.then((end) => (end === undefined ? askOutcome() : end));
      return {
        outcome: ending.then((end): CallEnding => {
          if (!end) return { left: true };
          return 'threw' in end ? end : { replied: parseReply(end.text) };
        }),
        cancel: async () => void (await drive('cancel', id)),
      };
    },
  };
}
