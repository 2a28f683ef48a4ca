import type { Tool } from '../../../runtime/src/tool.js';
import type { JsonSchema } from '../../../runtime/src/types.js';
import {
  all,
  attr,
  closest,
  collapse,
  has,
  IGNORED,
  type MarkupElement,
  matches,
  numberAttr,
  type Page,
} from './dom.js';
import { Fault } from './fault.js';
import { formSchema } from './form-schema.js';

export type SourceKind = 'script' | 'typed' | 'endpoint' | 'form' | 'repeated-forms' | 'button' | 'region';

/** What a `<webmcp-tool>` or a bare `<form toolname>` says. */
export interface Declaration<E = MarkupElement> {
  element: E;
  /** Absent while there is nothing to run. */
  source?: SourceKind;
  /** The forms or the button that it drives. */
  targets: E[];
  autosubmit: boolean;
  tool: Omit<Tool, 'load'>;
  /** Loads the typed function that `use` names. */
  loadTyped?: Tool['load'];
}

/** What only a script can set on a `<webmcp-tool>`. */
export interface Scripted {
  execute?: unknown;
  inputSchema?: JsonSchema;
}

export const CLAIMED_NAME = 'data-webmcp-toolname';
export const NAMED_FORM: string = `form[toolname],form[${CLAIMED_NAME}]`;
export const PRESSABLE =
  'button,a[href],input[type=submit],input[type=button],input[type=image],[role=button]';
export const formName = (form: MarkupElement): string | null =>
  attr(form, 'toolname') ?? attr(form, CLAIMED_NAME);

/** The descendants that belong to this tool and not to one inside it. */
export function own<E extends MarkupElement>(tool: E, selector: string): E[] {
  const owner = closest(tool, 'webmcp-tool');
  return all<E>(tool, selector).filter(
    (found) => closest(found, 'webmcp-tool') === owner && !closest(found, IGNORED),
  );
}

/** What a tool's `target` matches, else its forms, else its lone button. */
export function targetsOf<E extends MarkupElement>(element: E, page: Page): E[] {
  if (matches(element, 'form')) return [element];
  const target = selectorIn(element, 'target');
  if (target) return (page.select(element, target) as E[]).filter((found) => !closest(found, IGNORED));
  const forms = own(element, 'form');
  const buttons = forms.length
    ? []
    : own(element, PRESSABLE).filter((button) => !closest(button, 'webmcp-confirm'));
  return buttons.length === 1 ? buttons : forms;
}

/** A tool's kind of source and its input schema. */
export type SourceReading = [source?: SourceKind, schema?: JsonSchema];

/** Reads the commonest source, one form. For the rest there is `readOtherSource`, which a page loads on need. */
export function readFormSource(
  element: MarkupElement,
  targets: MarkupElement[],
  page: Page,
  scripted: Scripted = {},
): SourceReading | undefined {
  const [form] = targets;
  const hasOther =
    form !== element && (scripted.execute || ['use', 'src', 'key'].some((name) => attr(element, name)));
  return targets.length === 1 && !hasOther && matches(form!, 'form')
    ? ['form', formSchema(form!, page)]
    : undefined;
}

/** Reads a tool from its markup. Throws a `Fault` if the markup is wrong. */
export function readDeclaration<E extends MarkupElement>(
  element: E,
  targets: E[],
  [source, inputSchema]: SourceReading,
): Declaration<E> {
  const isBare = targets[0] === element;
  const text = (name: string): string => (isBare ? '' : collapse(attr(element, name)));
  const flag = (name: string): true | undefined => (!isBare && has(element, name)) || undefined;
  const form = source?.includes('form') ? targets[0] : undefined;
  const inherited = (name: string): string | null | undefined => form && attr(form, name);
  const name = text('name') || (form && formName(form)) || text('use');
  const timeout = text('timeout') ? numberAttr(element, 'timeout') : undefined;
  if (text('timeout') && !(timeout! > 0)) throw new Fault('timeout', element, 'timeout');
  const readsPage = [selectorIn(element, 'result-from'), selectorIn(element, 'error-from')].some(Boolean);
  return {
    element,
    source,
    targets,
    autosubmit:
      flag('autosubmit') ?? (Boolean(form) && targets.every((target) => has(target, 'toolautosubmit'))),
    tool: {
      name,
      title: text('label') || inherited('tooltitle') || undefined,
      // Browsers take an empty `tooldescription` on a form, but not from a script.
      description:
        text('description') ||
        collapse(inherited('tooldescription')) ||
        (inherited('tooldescription') === '' ? name : ''),
      inputSchema,
      annotations: {
        ...(flag('readonly') && { readOnlyHint: true }),
        ...((flag('untrusted') || readsPage) && { untrustedContentHint: true }),
        ...(flag('consequential') && { consequentialHint: true }),
      },
      confirm: own(element, 'webmcp-confirm:not([tool])').length > 0,
      timeout,
    },
  };
}

/** `toolautosubmit` would bypass the question in a browser where our script fails to load. */
export function autosubmitFault({ tool, targets }: Declaration, isGated: boolean): Fault | undefined {
  const asks = isGated || tool.confirm || tool.annotations?.consequentialHint;
  const form = asks && targets.find((target) => has(target, 'toolautosubmit'));
  return form ? new Fault('autosubmit', closest(form, 'webmcp-tool') ?? form) : undefined;
}

function selectorIn(element: MarkupElement, name: string): string | null {
  const selector = attr(element, name);
  try {
    if (selector !== null) matches(element, selector);
  } catch {
    throw new Fault('selector', element, name);
  }
  return selector;
}
