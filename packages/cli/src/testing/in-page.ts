import type { JSHandle, Page } from 'playwright-core';
import type { WebMCP } from 'webmcp-types';
import type { Descriptor } from '../../../runtime/src/types.js';
import type { Transport } from './transport.js';

/** Reaches a polyfilled page as an in-page agent does. `context` is the expression that yields the host. */
export function throughPage(page: Page, context = 'document.modelContext'): Transport {
  const host = (): Promise<JSHandle<WebMCP.ModelContext | undefined>> => page.evaluateHandle(context);
  return {
    async list() {
      const json = await (
        await host()
      ).evaluate(async (found) =>
        JSON.stringify(
          ((await found?.getTools()) ?? []).map(
            ({ name, title, description, inputSchema, outputSchema, annotations }) => ({
              name,
              title: title || undefined,
              description,
              inputSchema: inputSchema ?? undefined,
              outputSchema: outputSchema ?? undefined,
              annotations: {
                readOnlyHint: annotations?.readOnlyHint ?? false,
                untrustedContentHint: annotations?.untrustedContentHint ?? false,
                consequentialHint: annotations?.consequentialHint ?? false,
              },
            }),
          ),
        ),
      );
      return JSON.parse(json) as Descriptor[];
    },
    async invoke(name, input, signal) {
      const controller = await page.evaluateHandle(() => new AbortController());
      const cancel = (): void => void controller.evaluate((own) => own.abort()).catch(() => {});
      if (signal?.aborted) cancel();
      signal?.addEventListener('abort', cancel);
      const reply = await (
        await host()
      ).evaluate(
        async (found, call) => {
          const tool = (await found!.getTools()).find((candidate) => candidate.name === call.name);
          return found!.executeTool(tool!, JSON.parse(call.json), { signal: call.controller.signal });
        },
        { name, json: JSON.stringify(input), controller },
      );
      signal?.removeEventListener('abort', cancel);
      return JSON.parse(reply);
    },
  };
}
