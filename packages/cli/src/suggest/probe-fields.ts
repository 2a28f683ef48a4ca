// Asks Menupan's own script which fields a form would offer, as only it knows honeypots and widgets.
import { fileURLToPath } from 'node:url';
import type { Page } from 'playwright-core';
import type { Hub } from '../../../runtime/src/hub.js';
import type { Tool } from '../../../runtime/src/tool.js';

const FOLDER = '/.menupan-suggest/';
const DROP_IN = new URL('../../../browser/', import.meta.url);

export type Probed = Pick<Tool, 'inputSchema' | 'unfillable'>;

/** Call it before the page loads. The script is served from here, and the site is not asked for it. */
export async function prepareProbe(page: Page): Promise<void> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Page.enable');
  await devtools.send('Page.setBypassCSP', { enabled: true });
  await page.route(`**${FOLDER}*.js`, (route) =>
    route.fulfill({ path: fileURLToPath(new URL(route.request().url().split('/').pop()!, DROP_IN)) }),
  );
}

/** Runs in the page. Each tool is removed once it has been read, and is never called. */
async function probe([script, tools]: [string, Record<string, string>[]]): Promise<(Probed | undefined)[]> {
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
  // The tools are read in one batch. Where the page has widgets, their code is loaded and they are read again.
  const loaded = (): number =>
    performance.getEntriesByType('resource').filter(({ name }) => name.endsWith('.js')).length;
  for (let before = -1; before !== (before = loaded());) await new Promise((done) => setTimeout(done, 300));
  const { slots } = Reflect.get(globalThis, Symbol.for('menupan.hub')) as Hub;
  return elements.map((element) => {
    const tool = slots.get(element.getAttribute('name')!)?.offers[0];
    element.remove();
    return tool && { inputSchema: tool.inputSchema, unfillable: tool.unfillable };
  });
}

/** What a `<webmcp-tool>` with each of these sets of attributes takes, if it is offered at all. */
export async function probeFields(
  page: Page,
  tools: Record<string, string>[],
): Promise<(Probed | undefined)[]> {
  if (!tools.length) return [];
  if (!(await page.evaluate(() => isSecureContext)))
    throw new Error(
      'The page is not a secure context, so it has no WebMCP. Use its HTTPS address, or localhost.',
    );
  return page.evaluate(probe, [`${FOLDER}webmcp.js`, tools] as [string, Record<string, string>[]]);
}
