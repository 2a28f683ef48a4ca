import type { Tool } from '../../../runtime/src/tool.js';
import type { JsonSchema } from '../../../runtime/src/types.js';
import { declaredSchema } from './declared-schema.js';
import {
  all,
  attr,
  closest,
  collapse,
  has,
  IGNORED,
  keyword,
  type MarkupElement,
  matches,
  numberAttr,
  type Page,
} from './dom.js';
import { endpointSchema } from './endpoint-schema.js';
import { Fault } from './fault.js';
import { isDisabled, readForm } from './fields.js';
import { formSchema, keyOf, repeatedSchema } from './form-schema.js';

export type SourceKind = 'script' | 'typed' | 'endpoint' | 'form' | 'button' | 'region';

/** What a `<webmcp-tool>` or a bare `<form toolname>` says. */
export interface Declaration<E = MarkupElement> {
  element: E;
  /** Absent while there is nothing to run. */
  source?: SourceKind;
  /** The forms or the button that it drives. */
  targets: E[];
  autosubmit: boolean;
  tool: Omit<Tool, 'load'>;
}

/** What only a script can set on a `<webmcp-tool>`. */
export interface Scripted {
  execute?: unknown;
  inputSchema?: JsonSchema;
}

export const CLAIMED_NAME = 'data-webmcp-toolname';
export const NAMED_FORM: string = `form[toolname],form[${CLAIMED_NAME}]`;
const PRESSABLE = 'button,a[href],input[type=submit],input[type=button],input[type=image],[role=button]';
const REGION_INPUT: JsonSchema = {
  type: 'object',
  properties: {
    offset: { type: 'integer', minimum: 0, description: 'The nextOffset of the last result, to read on' },
  },
  additionalProperties: false,
};

export const formName = (form: MarkupElement): string | null =>
  attr(form, 'toolname') ?? attr(form, CLAIMED_NAME);

/** The descendants that belong to this tool and not to one inside it. */
function own<E extends MarkupElement>(tool: E, selector: string): E[] {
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

/** Reads a tool from its markup. Throws a `Fault` if the markup is wrong. */
export function readDeclaration<E extends MarkupElement>(
  element: E,
  targets: E[],
  page: Page,
  scripted: Scripted = {},
): Declaration<E> {
  const isBare = targets[0] === element;
  const text = (name: string): string => (isBare ? '' : collapse(attr(element, name)));
  const flag = (name: string): true | undefined => (!isBare && has(element, name)) || undefined;
  const [source, inputSchema] = isBare
    ? (['form', formSchema(element, page)] as const)
    : readSource(element, targets, page, scripted);
  const form = source === 'form' ? targets[0] : undefined;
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

function readSource(
  element: MarkupElement,
  targets: MarkupElement[],
  page: Page,
  scripted: Scripted,
): [SourceKind?, JsonSchema?] {
  const params = own(element, 'webmcp-param');
  const scripts = own(element, 'script[type="application/json" i]').filter(
    (script) => script.parentElement === element,
  );
  const declared = (): JsonSchema => declaredSchema(element, scripts, params, scripted.inputSchema);
  if (scripted.execute) return ['script', declared()];
  if (keyword(element, 'use')) return ['typed'];
  if (keyword(element, 'src')) return ['endpoint', endpointSchema(element, declared())];

  const [target] = targets;
  const key = attr(element, 'key');
  if (target && key) {
    const schema = repeatedSchema(
      targets.filter((form) => matches(form, 'form')),
      key,
      page,
    );
    if (schema) return ['form', schema];
    if (matches(target, 'form') && keyOf(readForm(target, page), key) !== undefined) return [];
    throw new Fault('key', element, 'key');
  }
  if (targets.length > 1) throw new Fault('several', element);
  if (target && matches(target, 'form')) return ['form', formSchema(target, page)];
  if (target && !matches(target, PRESSABLE)) throw new Fault('target', element, 'target');
  if (target) return isDisabled(target) ? [] : ['button'];

  const schema = declared();
  const awaitsMore = key || has(element, 'target') || params.length || scripts.length;
  return has(element, 'result-from') && !awaitsMore ? ['region', REGION_INPUT] : [undefined, schema];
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
