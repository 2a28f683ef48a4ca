import type { Tool as McpTool } from '@modelcontextprotocol/sdk/types.js';
import { shortList } from '../text.js';
import type { SiteView } from './site-view.js';

function toolChanges(before: McpTool[], now: McpTool[]): string[] {
  if (before === now) return [];
  const known = new Map(before.map((tool) => [tool.name, JSON.stringify(tool)]));
  const present = new Set(now.map(({ name }) => name));
  const changes = {
    'New tools': now.filter(({ name }) => !known.has(name)),
    'Changed tools': now.filter(
      (tool) => known.has(tool.name) && known.get(tool.name) !== JSON.stringify(tool),
    ),
    'Tools gone': before.filter(({ name }) => !present.has(name)),
  };
  return Object.entries(changes).flatMap(([label, tools]) =>
    tools.length ? `${label}: ${shortList(tools.map(({ name }) => name))}.` : [],
  );
}

/**
 * Remembers what the agent was last told about the page and its tools, so that a reply mentions only what
 * changed.
 */
export class ChangeNotes {
  readonly #view: SiteView;
  #toldHref: string;
  #toldTools?: McpTool[];
  /**
   * Whether the agent has been told that its tab was lost. It is unset again by the first reply from a new
   * tab.
   */
  #tabLoss?: 'untold' | 'told';

  constructor(view: SiteView) {
    this.#view = view;
    this.#toldHref = view.start.href;
  }

  /**
   * Only the first listing counts as telling the agent, because a client may keep later ones from its model.
   */
  recordListing(): void {
    this.#toldTools ??= this.#view.tools;
  }

  recordTabLoss(): void {
    this.#tabLoss ??= 'untold';
  }

  /** Whether a new tab has opened on a different page from the one that the agent believes is open. */
  get agentExpectsAnotherPage(): boolean {
    return this.#tabLoss === 'untold' && this.#toldHref !== this.#view.url.href;
  }

  /**
   * Returns the sentences to add to a reply, or an empty string. From then on, the agent is taken to know
   * them.
   */
  take(isTabLost: boolean): string {
    const { start, url, tools, isOnSite } = this.#view;
    const shortAddress = (page: URL): string =>
      page.origin === start.origin ? page.href.slice(page.origin.length) : page.href;
    if (isTabLost) {
      this.#toldHref = start.href;
      this.#tabLoss = 'told';
      return `The next call starts again on ${shortAddress(start)}`;
    }
    const sentences: string[] = [];
    if (this.#tabLoss === 'untold') sentences.push('The tab had crashed or closed, so what it held is lost.');
    if (url.href !== this.#toldHref) {
      sentences.push(`Now on ${shortAddress(url)}${isOnSite ? '' : ', which is not part of the site'}`);
    }
    sentences.push(...toolChanges(this.#toldTools ?? tools, tools));
    this.#toldHref = url.href;
    this.#toldTools = tools;
    this.#tabLoss = undefined;
    return sentences.join('\n');
  }
}
