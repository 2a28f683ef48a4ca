import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import type { SiteView } from './site-view.js';

const NAMES_SHOWN = 20;

export const someOf = (items: string[]): string =>
  items.slice(0, NAMES_SHOWN).join(', ') + (items.length > NAMES_SHOWN ? ', …' : '');

function toolChanges(before: Tool[], now: Tool[]): string[] {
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
    tools.length ? `${label}: ${someOf(tools.map(({ name }) => name))}.` : [],
  );
}

/** Remembers what the agent was last told of the page and its tools, so that a reply says only what is new. */
export class Briefing {
  readonly #view: SiteView;
  #href: string;
  #tools?: Tool[];
  /** Set from the loss of a tab until the first reply from the next. */
  #loss?: 'untold' | 'told';

  constructor(view: SiteView) {
    this.#view = view;
    this.#href = view.start.href;
  }

  /** Only the first listing counts. A client that lists again after a change may not tell its model. */
  noteListing(): void {
    this.#tools ??= this.#view.tools;
  }

  noteLoss(): void {
    this.#loss ??= 'untold';
  }

  /** The browser has started again on another page than the agent thinks it is on. */
  get isMisled(): boolean {
    return this.#loss === 'untold' && this.#href !== this.#view.url.href;
  }

  /** The sentences to add to a reply, or an empty string. */
  news(isTabLost: boolean): string {
    const { start, url, tools, isOnSite } = this.#view;
    const short = (page: URL): string =>
      page.origin === start.origin ? page.href.slice(page.origin.length) : page.href;
    if (isTabLost) {
      [this.#href, this.#loss] = [start.href, 'told'];
      return `The next call starts again on ${short(start)}`;
    }
    const sentences = toolChanges(this.#tools ?? tools, tools);
    if (url.href !== this.#href)
      sentences.unshift(`Now on ${short(url)}${isOnSite ? '' : ', which is not part of the site'}`);
    if (this.#loss === 'untold') sentences.unshift('The tab had crashed or closed, so what it held is lost.');
    [this.#href, this.#tools, this.#loss] = [url.href, tools, undefined];
    return sentences.join('\n');
  }
}
