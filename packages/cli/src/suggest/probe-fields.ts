// Asks Menupan's own script which fields a form would offer, as only that script recognises widgets and spam
// traps.
import { fileURLToPath } from 'node:url';
import type { Page } from 'playwright-core';
import type { Hub } from '../../../runtime/src/hub.js';
import type { Tool } from '../../../runtime/src/tool.js';

const SCRIPT_PATH = '/.menupan-suggest/';
const DROP_IN = new URL('../../../browser/', import.meta.url);

export type ProbedTool = Pick<Tool, 'inputSchema' | 'unfillable'>;

/**
 * Lets the page load Menupan's script from this package, with no request to the site. Call it before the page
 * loads.
 */
export async function prepareProbe(page: Page): Promise<void> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Page.enable');
  await devtools.send('Page.setBypassCSP', { enabled: true });
  await page.route(`**${SCRIPT_PATH}*.js`, (route) =>
    route.fulfill({ path: fileURLToPath(new URL(route.request().url().split('/').pop()!, DROP_IN)) }),
  );
}

/** Runs in the page. It adds a temporary `<webmcp-tool>` for each form, reads its schema, and removes it. */
async function probe([script, tools]: [string, Record<string, string>[]]): Promise<
  (ProbedTool | undefined)[]
> {
  if (!customElements.get('webmcp-tool')) await import(location.origin + script);
  await customElements.whenDefined('webmcp-tool');
  const elements = tools.map((attributes, index) => {
    const element = document.createElement('webmcp-tool');
    for (const [name, value] of Object.entries({
      ...attributes,
      name: `menupan_probe_${index}`,
      description: 'A probe.',
    }))
      element.setAttribute(name, value);
    return document.body.appendChild(element);
  });
  // The elements load more code if the page has widgets, and then read their forms again. So wait until no
  // more loads.
  const countScripts = (): number =>
    performance.getEntriesByType('resource').filter(({ name }) => name.endsWith('.js')).length;
  let scriptsBefore: number;
  do {
    scriptsBefore = countScripts();
    await new Promise((done) => setTimeout(done, 300));
  } while (countScripts() !== scriptsBefore);
  const { slots } = Reflect.get(globalThis, Symbol.for('menupan.hub')) as Hub;
  return elements.map((element) => {
    const tool = slots.get(element.getAttribute('name')!)?.offers[0];
    element.remove();
    return tool && { inputSchema: tool.inputSchema, unfillable: tool.unfillable };
  });
}

/**
 * For each set of attributes, the input that such a `<webmcp-tool>` would take, or undefined if it offers no
 * tool.
 */
export async function probeFields(
  page: Page,
  tools: Record<string, string>[],
): Promise<(ProbedTool | undefined)[]> {
  if (!tools.length) return [];
  if (!(await page.evaluate(() => isSecureContext)))
    throw new Error(
      'The page is not a secure context, so it has no WebMCP. Use its HTTPS address, or localhost.',
    );
  return page.evaluate(probe, [`${SCRIPT_PATH}webmcp.js`, tools] as [string, Record<string, string>[]]);
}
