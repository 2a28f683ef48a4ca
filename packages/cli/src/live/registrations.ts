import type { Page } from 'playwright-core';
import type { WebMCP } from 'webmcp-types';
import type { Finding } from '../../../runtime/src/checks/index.js';
import { splitAdvice } from '../findings.js';

/** ChatGPT's browser drops all of a page's tools after more changes than this. */
const MAX_CHANGES = 10;
const KEY = 'menupan.registrations';

interface RegistrationLog {
  /** Counts the first registration, and each later task in which the page registers a name again. */
  changes: number;
  refused: [tool: string, cause: string][];
}

/**
 * Runs in the page, before its scripts. It wraps `registerTool`, as only its caller learns that a tool was
 * refused.
 */
function recordRegistrations(key: string): void {
  const host = document.modelContext;
  if (!host) return;
  const log: RegistrationLog = { changes: 1, refused: [] };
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

/**
 * Starts to watch how a page registers its tools. The returned function reports what has gone wrong so far.
 */
export async function watchRegistrations(page: Page): Promise<() => Promise<Finding[]>> {
  const logged = new Set<string>();
  page.on('console', (message) => {
    const text = /^Menupan: (.*?)(?: JSHandle@node)?$/s.exec(message.text())?.[1];
    if (text && (message.type() === 'error' || message.type() === 'warning')) logged.add(text);
  });
  await page.addInitScript(recordRegistrations, KEY);

  return async () => {
    const log = await page.evaluate(
      (key) => Reflect.get(globalThis, Symbol.for(key)) as RegistrationLog | undefined,
      KEY,
    );
    const findings = [...logged].map(findingFromConsole);
    for (const [tool, cause] of new Map(log?.refused)) {
      if (findings.some((finding) => finding.tool === tool)) continue;
      findings.push({
        code: 'registration-failed',
        tool,
        message: `The browser refused the tool: ${cause}`,
        fix: 'Give it a unique, valid name, a description and "execute", and check the Permissions-Policy header.',
      });
    }
    if (log && log.changes > MAX_CHANGES) {
      findings.push({
        code: 'registration-churn',
        message: `The page changed its tools ${log.changes} times while loading; ChatGPT drops all of them after ${MAX_CHANGES} changes.`,
        fix: 'Register each tool once, and again only when its description or schema has changed.',
      });
    }
    return findings;
  };
}

function findingFromConsole(text: string): Finding {
  const tool = /^tool "(.*?)" is not registered/.exec(text)?.[1];
  return { code: tool === undefined ? 'invalid-markup' : 'registration-failed', tool, ...splitAdvice(text) };
}
