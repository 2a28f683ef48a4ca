// These checks report attributes that would otherwise be silently ignored or misread.
import { builtIn, hasAttr, keywordAttr, type MarkupElement, matches } from './dom.js';
import { MarkupFault } from './fault.js';
import { ownDescendants } from './targets.js';

const words = (text: string): string[] => text.split(' ');

const TOOL_FLAGS = words('readonly untrusted consequential disabled unlisted autosubmit');
const EVERY_TOOL = words('name description label readonly untrusted consequential disabled unlisted timeout');
const BY_SOURCE = words(
  'autosubmit result-from error-from success-from agent-field use src method target key submitter',
);

export const KNOWN_ATTRIBUTES: Record<string, string[]> = {
  'webmcp-tool': [...EVERY_TOOL, ...BY_SOURCE],
  'webmcp-param': words('name type required description options min max pattern default value'),
  'webmcp-site': words('content paths search'),
  'webmcp-confirm': words('tool message heading accept decline timeout remember strings'),
};

/** HTML's own attributes, and those that frameworks add: `hx-get`, `x-data`, `wire:key`, `@click`. */
const FOREIGN =
  /^(id|class|style|hidden|title|lang|dir|slot|part|exportparts|role|inert|tabindex|translate|nonce|markdown)$|^(data-|aria-|on|item|[a-z]{1,3}-)|[^a-z_-]|^_/;

/** Throws for a value such as `autosubmit="false"`. A boolean attribute is on whenever it is present. */
export function assertFlags(tool: MarkupElement, targets: MarkupElement[]): void {
  const flags: [MarkupElement[], string[]][] = [
    [matches(tool, 'form') ? [] : [tool], TOOL_FLAGS],
    [ownDescendants(tool, 'webmcp-param'), ['required']],
    [targets, ['toolautosubmit']],
  ];
  for (const [elements, names] of flags)
    for (const element of elements)
      for (const name of names)
        if (!['', 'true', name].includes(keywordAttr(element, name)))
          throw new MarkupFault('flag', element, name);
}

/**
 * Throws if Markdown seems to have wrapped the tool's opening tag in a `<p>`, which closes the tool before its
 * form.
 */
export function assertNotSplit(tool: MarkupElement): void {
  const isPlainReader =
    hasAttr(tool, 'readonly') && hasAttr(tool, 'result-from') && !hasAttr(tool, 'autosubmit');
  const isLastInParagraph = matches(tool, 'p > webmcp-tool:last-child:not([target],:has(*))');
  const isBeforeForm = (): boolean => matches(tool.parentElement!, ':has(+ form, + * form)');
  if (!isPlainReader && isLastInParagraph && isBeforeForm()) throw new MarkupFault('split', tool);
}

/** The attributes of a tool and its children that have no effect. `takes` lists those that its source reads. */
export function ineffectiveAttributes(tool: MarkupElement, takes: string[] = BY_SOURCE): MarkupFault[] {
  const elements = [tool, ...ownDescendants(tool, 'webmcp-param,webmcp-confirm')];
  // A form's fields have their own types and defaults, and only a form has fields that `value` can fix.
  const idleOnParam =
    takes === BY_SOURCE ? [] : takes.includes('submitter') ? ['type', 'default'] : ['value'];
  return elements.flatMap((element) => {
    const known = KNOWN_ATTRIBUTES[builtIn(element, 'localName')];
    return (known ? element.getAttributeNames() : []).flatMap((name) => {
      if (!known!.includes(name)) return FOREIGN.test(name) ? [] : new MarkupFault('unknown', element, name);
      const isIdle =
        element === tool ? BY_SOURCE.includes(name) && !takes.includes(name) : idleOnParam.includes(name);
      return isIdle ? new MarkupFault('idle', element, name) : [];
    });
  });
}
