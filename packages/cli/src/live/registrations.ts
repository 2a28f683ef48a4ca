import type { Page } from 'playwright-core';
import type { WebMCP } from 'webmcp-types';
import type { Finding } from '../../../runtime/src/checks/index.js';
import { splitAdvice } from '../findings.js';

/** ChatGPT's browser drops all of a page's tools after more changes than this. */
const MOST_CHANGES = 10;
const KEY = 'menupan.registrations';

interface Registrations {
  /** The first registration, and each later batch that registers a name again. */
  changes: number;
  refused: [tool: string, cause: string][];
}

/** Runs in the page, ahead of its scripts. A browser tells nobody else of a refusal. */
function record(key: string): void {
  const host = document.modelContext;
  if (!host) return;
  const log: Registrations = { changes: 1, refused: [] };
  Reflect.set(globalThis, Symbol.for(key), log);
  const seen = new Set<string>();
  let inBatch = false;
  const { registerTool } = host;
  host.registerTool = (tool: { name: string }, options?: WebMCP.ModelContextRegisterToolOptions) => {
    if (seen.has(tool?.name) && !inBatch) {
      log.changes++;
      inBatch = true;
      setTimeout(() => (inBatch = false));
    }
    seen.add(tool?.name);
    const registration: Promise<void> = Reflect.apply(registerTool, host, [tool, options]);
    registration.catch(
      (error: Error) => options?.signal?.aborted || log.refused.push([String(tool?.name), String(error)]),
    );
    return registration;
  };
}

/** Starts to watch how a page registers its tools. The function that it gives reports what went wrong. */
export async function watchRegistrations(page: Page): Promise<() => Promise<Finding[]>> {
  const logged = new Set<string>();
  page.on('console', (message) => {
    const text = /^Menupan: (.*?)(?: JSHandle@node)?$/s.exec(message.text())?.[1];
    if (text && (message.type() === 'error' || message.type() === 'warning')) logged.add(text);
  });
  await page.addInitScript(record, KEY);

  return async () => {
    const log = await page.evaluate(
      (key) => Reflect.get(globalThis, Symbol.for(key)) as Registrations | undefined,
      KEY,
    );
    const findings = [...logged].map(fromConsole);
    for (const [tool, cause] of new Map(log?.refused)) {
      if (findings.some((finding) => finding.tool === tool)) continue;
      findings.push({
        code: 'registration-failed',
        tool,
        message: `The browser refused the tool: ${cause}`,
        fix: 'Give it a unique, valid name, a description and "execute", and check the Permissions-Policy header.',
      });
    }
    if (log && log.changes > MOST_CHANGES) {
      findings.push({
        code: 'registration-churn',
        message: `The page changed its tools ${log.changes} times while loading; ChatGPT drops them all past ${MOST_CHANGES}.`,
        fix: 'Register each tool once, and again only when its descriptor has changed.',
      });
    }
    return findings;
  };
}

function fromConsole(text: string): Finding {
  const tool = /^tool "(.*?)" is not registered/.exec(text)?.[1];
  return { code: tool === undefined ? 'invalid-markup' : 'registration-failed', tool, ...splitAdvice(text) };
}
