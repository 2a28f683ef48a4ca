import type { Page } from 'playwright-core';
import type { Hub } from '../../../runtime/src/hub.js';
import { consentFor, type Tool } from '../../../runtime/src/tool.js';

/** What Menupan knows about a tool beyond its descriptor. */
export interface ToolFacts {
  name: string;
  /** The tool needs the person's consent, in a dialog or by submitting its form. */
  asks: boolean;
  isHtml: boolean;
  /** The required fields that only a person can fill in. */
  unfillable?: string[];
  /** Where the tool is declared, as `file:line:column`. Only the dev server provides this. */
  source?: string;
}

export interface PageFacts {
  /** Menupan's elements are loaded, so they register each `<form toolname>` and report wrong markup. */
  hasElements: boolean;
  /** An element refers to a tool or target that is missing, which the element reports only after a wait. */
  mayReportLate: boolean;
  /** The tools that Menupan registered, by name. */
  tools: Map<string, ToolFacts>;
  manifestLink?: string;
  trialTokens: string[];
}

/**
 * A tool's facts as the page sends them. In place of `asks`, they have the settings from which it is worked
 * out.
 */
type RawToolFacts = Omit<ToolFacts, 'asks'> & Parameters<typeof consentFor>[0] & { isGated: boolean };

/**
 * Runs in the page. The hub is where the runtime keeps the page's tools, and a gate is a `<webmcp-confirm>`.
 */
function gatherFacts(): Omit<PageFacts, 'tools'> & { tools: RawToolFacts[] } {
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
  }: Tool): RawToolFacts => ({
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
    mayReportLate:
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
  const facts = await page.evaluate(gatherFacts);
  const tools = facts.tools.map((tool) => ({ ...tool, asks: consentFor(tool, tool.isGated) !== undefined }));
  return { ...facts, tools: new Map(tools.map((tool) => [tool.name, tool])) };
}
