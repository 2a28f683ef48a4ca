// What the panel calls a tool. Menupan's own tools are described for agents, in English, so visitors get other words.
import { humanize } from '../../../runtime/src/consent/ui/locale.js';
import { OUTCOME_TOOL } from '../../../runtime/src/pending.js';
import type { ListedTool } from './page-tools.js';
import type { PanelStrings } from './strings.js';

const BUILT_IN = new Map<string, 'readPage' | 'openPage' | 'searchSite' | 'readOutcome'>([
  ['read_page', 'readPage'],
  ['open_page', 'openPage'],
  ['search_site', 'searchSite'],
  [OUTCOME_TOOL, 'readOutcome'],
]);

export function titleOf({ name, title }: { name: string; title?: string }, strings: PanelStrings): string {
  const key = BUILT_IN.get(name);
  return title || (key ? strings[key] : humanize(name));
}

/** The title of a built-in tool says all that a visitor needs to know, so it gets no description. */
export function descriptionOf({ name, description, ours }: ListedTool): string {
  return name === OUTCOME_TOOL || ours?.element?.localName === 'webmcp-site' ? '' : description;
}
