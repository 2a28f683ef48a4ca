import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { ResolvedConfig } from 'vite';
import { POLYFILL_LOADING } from '../../runtime/src/host.js';
import { coversPage } from '../../runtime/src/typed/pages.js';
import { fromRoot, slashed } from './discover.js';
import type { TypedTool } from './extract/contract.js';

/** An HTML file of the site. */
export interface Page {
  file: string;
  /** From the site's root, such as `/docs/index.html`. */
  path: string;
  html: string;
  /** It is in `publicDir`, so Vite copies it as it is and it gets no typed tools. */
  copied?: boolean;
}

export function pageAt(folder: string, file: string, html: string): Page {
  return { file: slashed(file), path: `/${fromRoot(file, folder)}`, html };
}

export function offers(
  page: Partial<Pick<Page, 'path' | 'copied'>>,
  tool: Pick<TypedTool, 'pages'>,
): boolean {
  return page.path !== undefined && !page.copied && (!tool.pages || coversPage(tool.pages, page.path));
}

/** A quick test that spares most pages the HTML parser. */
export function mayUseElements(html: string): boolean {
  return /<webmcp-|toolname/i.test(html);
}

export interface PageTraits {
  /** It has one of our elements, or a bare `<form toolname>`. */
  elements: boolean;
  /** It loads the elements by itself, through the drop-in script. */
  dropIn: boolean;
  /** It has its own `<webmcp-panel inspect>`. */
  inspector: boolean;
}

export async function traitsOf(page: Page, config: ResolvedConfig): Promise<PageTraits> {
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

function isDropIn(src: string, page: Page, { root, publicDir }: ResolvedConfig): boolean {
  const path = src.replace(/[?#].*/, '');
  if (!/(^|\/)webmcp\.js$/.test(path)) return false;
  // The site may have a script of its own by that name.
  const local = [dirname(page.file), root, publicDir].map((folder) => join(folder, path)).find(existsSync);
  return !local || readFileSync(local, 'utf8').includes(POLYFILL_LOADING.description!);
}
