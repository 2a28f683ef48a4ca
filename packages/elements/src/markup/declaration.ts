import { consentFor, type Tool } from '../../../runtime/src/tool.js';
import { assertFlags, assertNotSplit } from './attributes.js';
import {
  attr,
  closest,
  collapseSpaces,
  hasAttr,
  type MarkupElement,
  numberAttr,
  type PageLookups,
} from './dom.js';
import { MarkupFault } from './fault.js';
import { type Scripted, type SourceKind, sourceOf, SOURCES, writtenSchema } from './sources.js';
import { CLAIMED_DESCRIPTION, ownDescendants, selectorIn } from './targets.js';

/** The values of `result-from`, `error-from` and `success-from`. */
export interface Selectors {
  result?: string;
  error?: string;
  success?: string;
}

/** The tool that a `<webmcp-tool>` or a bare `<form toolname>` declares. */
export interface Declaration<E = MarkupElement> {
  element: E;
  /** The kind of thing that the tool runs. It is missing while there is nothing to run. */
  source?: SourceKind;
  /** The forms or the button that the tool operates. */
  targets: E[];
  selectors: Selectors;
  tool: Omit<Tool, 'load'>;
}

/** Reads a tool from its markup. Throws a `MarkupFault` if the markup is wrong. */
export function readDeclaration<E extends MarkupElement>(
  element: E,
  targets: E[],
  page: PageLookups,
  scripted: Scripted = {},
): Declaration<E> {
  const markup = { element, targets, page, scripted };
  const kind = sourceOf(markup);
  const rule = kind && SOURCES[kind];
  assertFlags(element, targets);
  if (!kind || kind === 'region') assertNotSplit(element);
  const input = rule ? rule.read(markup) : { inputSchema: writtenSchema(markup) };

  const isBare = targets[0] === element;
  const text = (name: string): string => (isBare ? '' : collapseSpaces(attr(element, name)));
  const flag = (name: string): boolean => !isBare && hasAttr(element, name);
  const form = rule?.drives === 'form' ? targets[0] : undefined;
  const inherited = (name: string): string | undefined => (form && attr(form, name)) ?? undefined;
  const name = text('name') || inherited('toolname') || text('use');
  const formDescription = inherited('tooldescription') ?? inherited(CLAIMED_DESCRIPTION);
  const timeout = text('timeout') ? numberAttr(element, 'timeout') : undefined;
  if (text('timeout') && !(timeout! > 0)) throw new MarkupFault('timeout', element, 'timeout');
  const [result, error, success] = ['result-from', 'error-from', 'success-from'].map(
    (attribute) => selectorIn(element, attribute) ?? undefined,
  );
  const autosubmit =
    flag('autosubmit') || (form && targets.every((target) => hasAttr(target, 'toolautosubmit')));
  return {
    element,
    source: input ? kind : undefined,
    targets,
    selectors: { result, error, success },
    tool: {
      name,
      title: text('label') || inherited('tooltitle') || undefined,
      // Browsers accept an empty `tooldescription` on a form, but `registerTool` does not, so the name stands in.
      description:
        text('description') || collapseSpaces(formDescription) || (formDescription === '' ? name : ''),
      // These are cleared explicitly, so that a tool whose source changes keeps nothing from the old source.
      inputSchema: undefined,
      checkedSchema: undefined,
      unfillable: undefined,
      ...input,
      annotations: {
        ...(flag('readonly') && { readOnlyHint: true }),
        ...((flag('untrusted') || result || error) && { untrustedContentHint: true }),
        ...(flag('consequential') && { consequentialHint: true }),
      },
      confirm: ownDescendants(element, 'webmcp-confirm:not([tool])').length > 0,
      defaultConsent: autosubmit ? undefined : rule?.consent?.(markup),
      timeout,
    },
  };
}

/** Reports `toolautosubmit` on a tool that must ask. If Menupan failed to load, the browser would not ask. */
export function autosubmitFault({ tool, targets }: Declaration, isGated: boolean): MarkupFault | undefined {
  const form =
    consentFor(tool, isGated) === 'dialog' && targets.find((target) => hasAttr(target, 'toolautosubmit'));
  return form ? new MarkupFault('autosubmit', closest(form, 'webmcp-tool') ?? form) : undefined;
}

type Described = Pick<Tool, 'name' | 'title' | 'description' | 'annotations' | 'confirm' | 'timeout'>;

/** Overrides a typed tool with the attributes of the `<webmcp-tool use>` that offers it. The build uses this too. */
export function asUsed<Typed extends Described>(typed: Typed, element: Described): Typed {
  return {
    ...typed,
    name: element.name,
    title: element.title || typed.title,
    description: element.description || typed.description,
    annotations: { ...typed.annotations, ...element.annotations },
    confirm: typed.confirm || element.confirm,
    timeout: element.timeout ?? typed.timeout,
  };
}
