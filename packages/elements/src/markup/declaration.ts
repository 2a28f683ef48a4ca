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

/** What a `<webmcp-tool>` or a bare `<form toolname>` says. */
export interface Declaration<E = MarkupElement> {
  element: E;
  /** Absent while there is nothing to run. */
  source?: SourceKind;
  /** The forms or the button that it drives. */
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
      // Browsers take an empty `tooldescription` on a form, but not from a script.
      description:
        text('description') || collapseSpaces(formDescription) || (formDescription === '' ? name : ''),
      // Each is set, so that a tool which changes its source keeps nothing of the last.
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

/** `toolautosubmit` would bypass the question in a browser where our script fails to load. */
export function autosubmitFault({ tool, targets }: Declaration, isGated: boolean): MarkupFault | undefined {
  const form =
    consentFor(tool, isGated) === 'dialog' && targets.find((target) => hasAttr(target, 'toolautosubmit'));
  return form ? new MarkupFault('autosubmit', closest(form, 'webmcp-tool') ?? form) : undefined;
}

type Described = Pick<Tool, 'name' | 'title' | 'description' | 'annotations' | 'confirm' | 'timeout'>;

/** A typed tool as `<webmcp-tool use>` offers it, in the browser and in the manifest alike. */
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
