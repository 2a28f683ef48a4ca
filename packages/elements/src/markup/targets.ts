// This file finds the elements that belong to a tool, and those that the tool operates.
import { attr, closest, IGNORED, type MarkupElement, matches, type PageLookups, queryAll } from './dom.js';
import { MarkupFault } from './fault.js';

export const NAMED_FORM = 'form[toolname]';
/** Where a form's `tooldescription` is kept once Menupan has taken the form from the browser. */
export const CLAIMED_DESCRIPTION = 'data-webmcp-tooldescription';
export const PRESSABLE =
  'button,a[href],input[type=submit],input[type=button],input[type=image],[role=button]';

/** Finds the descendants that belong to this tool, leaving out those of nested tools and ignored ones. */
export function ownDescendants<E extends MarkupElement>(tool: E, selector: string): E[] {
  const owner = closest(tool, 'webmcp-tool');
  return queryAll<E>(tool, selector).filter(
    (found) => closest(found, 'webmcp-tool') === owner && !closest(found, IGNORED),
  );
}

/** Returns the matches of a tool's `target`, or else the forms inside it, or else its only button. */
export function targetsOf<E extends MarkupElement>(element: E, page: PageLookups): E[] {
  if (matches(element, 'form')) return [element];
  const target = selectorIn(element, 'target');
  if (target) return (page.select(element, target) as E[]).filter((found) => !closest(found, IGNORED));
  const forms = ownDescendants(element, 'form');
  const buttons = forms.length
    ? []
    : ownDescendants(element, PRESSABLE).filter((button) => !closest(button, 'webmcp-confirm'));
  return buttons.length === 1 ? buttons : forms;
}

/** Reads an attribute that holds a CSS selector. Throws a `MarkupFault` if the selector is invalid. */
export function selectorIn(element: MarkupElement, name: string): string | null {
  const selector = attr(element, name);
  try {
    if (selector !== null) matches(element, selector);
  } catch {
    throw new MarkupFault('selector', element, name);
  }
  return selector;
}
