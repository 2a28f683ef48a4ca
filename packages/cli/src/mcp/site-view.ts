import type { Tool as McpTool } from '@modelcontextprotocol/sdk/types.js';
import type { Response as PlaywrightResponse } from 'playwright-core';
import { addTo } from '../../../elements/src/markup/dom.js';
import { readFacts } from '../live/page-facts.js';
import { fetchManifest } from '../live/served-manifest.js';
import type { Tab } from '../session/tab.js';
import type { PageTool } from '../session/agent/transport.js';
import { buildCatalog, type Catalog, dependsOnPage, OPEN_PAGE, openPageTool } from './catalog.js';
import { type ToolInManifest, toolsInManifest } from './manifest-tools.js';

/**
 * The manifest is fetched again when a page loads after this long, or when a page links to a different
 * manifest.
 */
const MANIFEST_FRESH_MS = 30_000;

/** What the server knows of the site: the page that is open, and the tools there and elsewhere. */
export class SiteView {
  readonly start: URL;
  url: URL;
  catalog: Catalog = new Map();
  /** The tools as they are listed to the client. */
  tools: McpTool[] = [];
  /** The origin that the person named, and the one that it first led to, such as its `www.` or HTTPS twin. */
  readonly #origins: Set<string>;
  readonly #onToolsChanged: () => void;
  #startPage?: { href: string; names: string[] };
  #manifest = new Map<string, ToolInManifest[]>();
  #fetched?: { link?: string; at: number };
  #document?: PlaywrightResponse;
  /** The JSON of everything that the catalog was built from, so that it is rebuilt only after a change. */
  #builtFrom = '';

  constructor(start: URL, onToolsChanged: () => void) {
    this.#onToolsChanged = onToolsChanged;
    this.start = this.url = start;
    this.#origins = new Set([start.origin]);
  }

  /** A page can lead anywhere, but only the site's own pages get the agent's calls. */
  get isOnSite(): boolean {
    return this.#origins.has(this.url.origin);
  }

  /** Resolves `address` if it is the start page or a page of the manifest. */
  knownPage(address: string): URL | undefined {
    const known = [this.start, ...[...this.#manifest.values()].flat().flatMap(({ pages }) => pages)];
    return known.find(
      ({ origin, href }) => URL.canParse(address, origin) && new URL(address, origin).href === href,
    );
  }

  /** Records the page that the start address has led to in a new tab. */
  async recordStartPage(tab: Tab, tools: PageTool[]): Promise<void> {
    const { origin, href } = new URL(tab.page.url());
    if (!this.#startPage) this.#origins.add(origin);
    this.#startPage = { href, names: tools.map(({ name }) => name) };
    this.#builtFrom = '';
    await this.update(tab, tools);
  }

  /** Whether the tab still has the document that `update` last saw. */
  hasSeen(tab: Tab): boolean {
    return tab.response === this.#document;
  }

  /** Records the tab's address and tools, and reports any change in the client's list. */
  async update(tab: Tab, pageTools: PageTool[]): Promise<void> {
    this.url = new URL(tab.page.url());
    if (!this.hasSeen(tab)) {
      this.#document = tab.response;
      if (this.isOnSite) await this.#readManifest(tab);
    }
    const source = JSON.stringify([this.url, pageTools, this.#fetched]);
    if (source === this.#builtFrom) return;
    this.#builtFrom = source;
    const earlier = JSON.stringify(this.tools);
    this.catalog = buildCatalog(this.isOnSite ? pageTools : [], this.#manifest);
    this.tools = [...this.catalog.values()].map(({ listed }) => listed);
    if (this.#needsOpenPage()) this.tools.push(openPageTool(this.start));
    if (JSON.stringify(this.tools) !== earlier) this.#onToolsChanged();
  }

  /** Whether some tool could not be reached without the server's own `open_page`. */
  #needsOpenPage(): boolean {
    if (this.catalog.has(OPEN_PAGE)) return false;
    const { href, names = [] } = this.#startPage ?? {};
    const entries = [...this.catalog.values()];
    const listed = new Set(entries.map(({ tool }) => tool.name));
    // The agent is stranded if it has left the start page and no listed tool leads back to that page's tools.
    const isStranded = this.url.href !== href && (!listed.size || names.some((name) => !listed.has(name)));
    return isStranded || entries.some(({ onPage, inManifest }) => !onPage && dependsOnPage(inManifest));
  }

  async #readManifest({ page }: Tab): Promise<void> {
    const link = await readFacts(page).then(
      (facts) => facts.manifestLink,
      () => undefined,
    );
    const { at = -Infinity, link: earlier } = this.#fetched ?? {};
    if ((!link || link === earlier) && performance.now() < at + MANIFEST_FRESH_MS) return;
    const { origin } = new URL(page.url());
    if (!this.#origins.has(origin)) return;
    const { content } = await fetchManifest(page, link);
    // If this page has no manifest, as an error page may not, the earlier manifest is kept.
    if (content) {
      this.#manifest = new Map();
      for (const tool of toolsInManifest(content, origin)) addTo(this.#manifest, tool.name, tool);
    }
    this.#fetched = { link, at: performance.now() };
  }
}
