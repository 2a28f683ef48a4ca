import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { ResolvedConfig } from 'vite';
import { POLYFILL_LOADING } from '../../runtime/src/host.js';
import { mayUseElements, type SitePage } from '../../site/src/pages.js';

export function hasScript(html: string): boolean {
  return /<script[\s>]/i.test(html);
}

/** What a page's HTML says about the code that the page needs. */
export interface PageTraits {
  /** Whether the page has one of our elements, or a bare `<form toolname>`. */
  elements: boolean;
  /** Whether the page loads the elements itself, through the drop-in script. */
  dropIn: boolean;
  /** Whether the page has its own `<webmcp-panel inspect>`. */
  inspector: boolean;
}

export async function traitsOf(page: SitePage, config: ResolvedConfig): Promise<PageTraits> {
  const traits = { elements: false, dropIn: false, inspector: false };
  if (!mayUseElements(page.html) && !page.html.includes('webmcp.js')) return traits;
  const { parse } = await import('parse5');
  const nodes = [...parse(page.html).childNodes];
  for (const node of nodes) {
    if (!('attrs' in node)) continue;
    for (const child of ('content' in node ? node.content : node).childNodes) nodes.push(child);
    const attribute = (name: string): string | undefined => node.attrs.find((it) => it.name === name)?.value;
    const { tagName } = node;
    traits.elements ||= tagName.startsWith('webmcp-') || (tagName === 'form' && !!attribute('toolname'));
    traits.inspector ||= tagName === 'webmcp-panel' && attribute('inspect') !== undefined;
    traits.dropIn ||= tagName === 'script' && isDropIn(attribute('src') ?? '', page, config);
  }
  return traits;
}

function isDropIn(src: string, page: SitePage, { root, publicDir }: ResolvedConfig): boolean {
  const path = src.replace(/[?#].*/, '');
  if (!/(^|\/)webmcp\.js$/.test(path)) return false;
  // The site may have a `webmcp.js` of its own, so a local file counts only if it contains one of our
  // symbols.
  const local = [dirname(page.file), root, publicDir].map((folder) => join(folder, path)).find(existsSync);
  return !local || readFileSync(local, 'utf8').includes(POLYFILL_LOADING.description!);
}
