import type { Page } from 'playwright-core';
import type { Hub } from '../../../runtime/src/hub.js';
import { consentFor, type Tool } from '../../../runtime/src/tool.js';

/** What Menupan knows of a tool, and its descriptor does not tell. */
export interface ToolFacts {
  name: string;
  /** A person has the last word. */
  asks: boolean;
  isHtml: boolean;
  unfillable?: string[];
  /** `file:line:column`, on the dev server. */
  source?: string;
}

export interface PageFacts {
  /** Menupan's elements are loaded, and so register bare forms where the browser does not. */
  hasElements: boolean;
  /** An element names a tool that is not there, which it reports only after a wait. */
  awaitsTool: boolean;
  /** The tools that went through Menupan, by name. */
  tools: Map<string, ToolFacts>;
  manifestLink?: string;
  trialTokens: string[];
}

/** A tool as it crosses from the page, with what decides whether it asks. */
type Gathered = Omit<ToolFacts, 'asks'> & Parameters<typeof consentFor>[0] & { isGated: boolean };

/** Runs in the page. */
function gather(): Omit<PageFacts, 'tools'> & { tools: Gathered[] } {
  const hub = Reflect.get(globalThis, Symbol.for('menupan.hub')) as Hub | undefined;
  const gated = [...(hub?.gates ?? [])].map((gate) => gate.getAttribute('tool')?.trim());
  const factsOf = ({
    name,
    confirm,
    annotations,
    defaultConsent,
    element,
    source,
    unfillable,
  }: Tool): Gathered => ({
    name,
    confirm,
    annotations,
    defaultConsent,
    isGated: gated.includes(name),
    isHtml: Boolean(element),
    unfillable,
    source,
  });
  return {
    hasElements: Boolean(hub && customElements.get('webmcp-tool')),
    awaitsTool:
      gated.some((name) => name && !hub!.slots.has(name)) ||
      Boolean(document.querySelector('webmcp-tool:is([use], [target]):not([disabled], :state(registered))')),
    tools: [...(hub?.slots.values() ?? [])].flatMap(({ offers }) => offers.slice(0, 1).map(factsOf)),
    manifestLink: document.querySelector<HTMLLinkElement>('link[rel~=webmcp i][href]')?.href,
    trialTokens: [...document.querySelectorAll<HTMLMetaElement>('meta[http-equiv=origin-trial i]')].map(
      (meta) => meta.content,
    ),
  };
}

export async function readFacts(page: Page): Promise<PageFacts> {
  const facts = await page.evaluate(gather);
  const tools = facts.tools.map((tool) => ({ ...tool, asks: consentFor(tool, tool.isGated) !== undefined }));
  return { ...facts, tools: new Map(tools.map((tool) => [tool.name, tool])) };
}
