import type { Page } from 'playwright-core';
import type { ToolResult } from '../../../../runtime/src/types.js';
import { Caller } from './caller.js';
import type { PageTool, Transport } from './transport.js';

/**
 * The options of `Agent.call`.
 *
 * @example
 * const reply = await agent.call('export_orders', {}, { signal: AbortSignal.timeout(2000) });
 */
export interface CallOptions {
  /**
   * Cancels the call. Unless the tool has already replied, the call then resolves with the error `cancelled`.
   */
  signal?: AbortSignal;
  /**
   * A call that submits a form first replies `pending`, and by default the agent goes on to read the outcome
   * on the next page. Pass `false` to get the `pending` reply itself.
   */
  follow?: boolean;
}

/**
 * Lists and calls the tools of one Playwright page, as a browser agent would. Get one from `connect`.
 * It keeps working when the page navigates.
 *
 * @example
 * const agent = await connect(page);
 * await page.goto('http://localhost:5173/');
 * expect(await agent.call('add_to_cart', { productId: 'p1' })).toMatchObject({ ok: true });
 */
export interface Agent {
  /**
   * Lists the tools of the page and its iframes, sorted by name. It first waits up to 5 s for the page's
   * scripts to load, and rejects if the page has no WebMCP.
   *
   * @example
   * const names = (await agent.tools()).map((tool) => tool.name);
   * expect(names).toContain('search_flights');
   */
  tools(): Promise<PageTool[]>;
  /**
   * Calls a tool, waiting up to 5 s for it to be registered. Calls reach the page in the order made.
   *
   * It resolves with `{ ok: true, result }` or `{ ok: false, error }` whatever the tool does, even if the
   * tool throws. It rejects only if the call cannot be made: there is no WebMCP or no such tool, the page is
   * closed, or the agent has been disposed of.
   *
   * @example
   * const reply = await agent.call<{ total: number }>('view_cart');
   * if (reply.ok) expect(reply.result?.total).toBe(20);
   */
  call<T = unknown>(name: string, input?: object, options?: CallOptions): Promise<ToolResult<T>>;
  /**
   * Presses Accept in Menupan's consent dialog, once it is open and takes input. Start the call first, but do
   * not await it yet, because it waits for the answer.
   *
   * @example
   * const order = agent.call('place_order');
   * await agent.accept();
   * expect(await order).toMatchObject({ ok: true });
   */
  accept(): Promise<void>;
  /**
   * Presses Decline in Menupan's consent dialog, once it is open.
   *
   * @example
   * const order = agent.call('place_order');
   * await agent.decline();
   * expect(await order).toMatchObject({ ok: false, error: { code: 'declined' } });
   */
  decline(): Promise<void>;
  /**
   * Cancels the calls under way and removes the agent's listeners. The page stays open, and the agent cannot
   * be used again. A test that closes its page need not call this.
   *
   * @example
   * const agent = await connect(sharedPage);
   * await agent.call('view_cart');
   * await agent.dispose();
   */
  dispose(): Promise<void>;
}

export function createAgent(page: Page, transport: Transport): Agent {
  const lifetime = new AbortController();
  const caller = new Caller(page, transport, lifetime.signal);
  const runningCalls = new Map<AbortController, Promise<unknown>>();
  const press = (part: string): Promise<void> =>
    page.locator(`dialog[open] [part~="${part}"]`).click({ signal: lifetime.signal });

  return {
    async tools() {
      lifetime.signal.throwIfAborted();
      return caller.tools();
    },
    async call<T>(name: string, input: object = {}, { signal, follow = true }: CallOptions = {}) {
      lifetime.signal.throwIfAborted();
      // Each call has a controller of its own, so that `dispose` can cancel it too.
      const controller = new AbortController();
      const cancel = (): void => controller.abort();
      if (signal?.aborted) cancel();
      signal?.addEventListener('abort', cancel);
      const reply = caller.call(name, input, follow, controller.signal);
      runningCalls.set(controller, reply);
      try {
        return (await reply) as ToolResult<T>;
      } finally {
        runningCalls.delete(controller);
        signal?.removeEventListener('abort', cancel);
      }
    },
    accept: () => press('accept'),
    decline: () => press('decline'),
    async dispose() {
      lifetime.abort(new Error('This agent has been disposed of. Call connect(page) for another.'));
      for (const controller of runningCalls.keys()) controller.abort();
      await Promise.allSettled(runningCalls.values());
      await transport.dispose?.();
    },
  };
}
