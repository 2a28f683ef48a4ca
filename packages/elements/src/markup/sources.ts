// A source is the kind of thing that a tool runs: a function, an endpoint, a form, a button or a page region. This
// table says how each is recognised in markup. The file of the same name in `sources/` runs its calls.
import type { ConsentKind, Tool } from '../../../runtime/src/tool.js';
import type { JsonSchema } from '../../../runtime/src/types.js';
import { declaredSchema } from './declared-schema.js';
import { attr, hasAttr, keywordAttr, type MarkupElement, matches, type PageLookups } from './dom.js';
import { endpointSchema } from './endpoint-schema.js';
import { MarkupFault } from './fault.js';
import { isDisabled, readFormParts } from './fields.js';
import { formInput, formProperties, unfillableFields } from './form-schema.js';
import { type CustomField, formSettings, readFormOffer } from './form-offer.js';
import { formKeyOf, repeatedProperties } from './repeated-schema.js';
import { ownDescendants, PRESSABLE } from './targets.js';

/** The properties of a `<webmcp-tool>` that have no attribute. */
export interface Scripted {
  execute?: unknown;
  inputSchema?: JsonSchema;
  fields?: Record<string, CustomField>;
}

export type ToolInput = Pick<Tool, 'inputSchema' | 'checkedSchema' | 'unfillable'>;

/** A `<webmcp-tool>` or a bare `<form toolname>`, with the forms or button that it operates. */
export interface ToolMarkup {
  element: MarkupElement;
  targets: MarkupElement[];
  page: PageLookups;
  scripted: Scripted;
}

export interface SourceRule {
  /** Whether the markup declares this source. The first source in the table that applies is used. */
  applies(markup: ToolMarkup): unknown;
  /** Returns the tool's schemas, or false while there is nothing to offer. Throws a `MarkupFault` for wrong markup. */
  read(markup: ToolMarkup): ToolInput | false;
  /** Says how the tool gets the person's consent when it has no `autosubmit`. */
  consent?(markup: ToolMarkup): ConsentKind | undefined;
  /** The attributes that this source uses, in addition to those that every tool takes. */
  takes: string[];
  /** What the source operates on the page. Calls to such a tool never overlap. */
  drives?: 'form' | 'button';
}

const OUTCOME = ['result-from', 'error-from', 'success-from', 'autosubmit', 'agent-field'];

export const READING_INPUT: JsonSchema = {
  type: 'object',
  properties: {
    find: { type: 'string', description: 'Words to look for. Gives only their passages' },
    offset: { type: 'integer', minimum: 0, description: 'The last nextOffset, to read on' },
  },
  additionalProperties: false,
};

const isForm = (element: MarkupElement): boolean => matches(element, 'form');

/** Reads an attribute of a `<webmcp-tool>`. A bare form has none, as its `method` belongs to the form. */
const setting = ({ element }: ToolMarkup, name: string): string =>
  isForm(element) ? '' : keywordAttr(element, name);

const schemaScripts = (element: MarkupElement): MarkupElement[] =>
  ownDescendants(element, 'script[type="application/json" i]').filter(
    (script) => script.parentElement === element,
  );

const declaresInput = (element: MarkupElement): boolean =>
  ownDescendants(element, 'webmcp-param').length > 0 || schemaScripts(element).length > 0;

/** The schema that the author wrote, for a source that has none of its own. */
export function writtenSchema({ element, scripted }: ToolMarkup): JsonSchema {
  return declaredSchema(
    element,
    schemaScripts(element),
    ownDescendants(element, 'webmcp-param'),
    scripted.inputSchema,
  );
}

const RULES = {
  script: {
    applies: ({ scripted }) => scripted.execute,
    read: (markup) => ({ inputSchema: writtenSchema(markup) }),
    takes: [],
  },
  typed: {
    applies: (markup) => setting(markup, 'use'),
    read({ element, scripted }) {
      if (scripted.inputSchema || declaresInput(element)) throw new MarkupFault('use-schema', element);
      return {};
    },
    takes: ['use'],
  },
  endpoint: {
    applies: (markup) => setting(markup, 'src'),
    read: (markup) => ({ inputSchema: endpointSchema(markup.element, writtenSchema(markup), markup.page) }),
    consent: (markup) => (/^(get)?$/.test(setting(markup, 'method')) ? undefined : 'dialog'),
    takes: [...OUTCOME, 'src', 'method'],
  },
  repeatedForms: {
    applies: (markup) => markup.targets.length && setting(markup, 'key'),
    read({ element, targets, page, scripted }) {
      const [key, forms] = [attr(element, 'key')!, targets.filter(isForm)];
      const properties = repeatedProperties(forms, key, formSettings(element, scripted.fields), page);
      if (properties) return formInput(properties);
      if (forms[0] && formKeyOf(readFormParts(forms[0], page), key) !== undefined) return false;
      throw new MarkupFault('key', element, 'key');
    },
    consent: () => 'submit',
    takes: [...OUTCOME, 'target', 'submitter', 'key'],
    drives: 'form',
  },
  form: {
    applies: ({ targets }) => targets.length === 1 && isForm(targets[0]!),
    read({ element, targets, page, scripted }) {
      const offer = readFormOffer(targets[0]!, formSettings(element, scripted.fields), page);
      return { ...formInput(formProperties(offer, page)), unfillable: unfillableFields(offer, page) };
    },
    consent: () => 'submit',
    takes: [...OUTCOME, 'target', 'submitter'],
    drives: 'form',
  },
  button: {
    applies: ({ targets }) => targets.length,
    read({ element, targets }) {
      if (targets.length > 1) throw new MarkupFault('several', element);
      if (!matches(targets[0]!, PRESSABLE)) throw new MarkupFault('target', element, 'target');
      return isDisabled(targets[0]!) ? false : {};
    },
    consent: () => 'dialog',
    takes: [...OUTCOME, 'target'],
    drives: 'button',
  },
  region: {
    applies({ element }) {
      const awaitsMore = hasAttr(element, 'key') || hasAttr(element, 'target') || declaresInput(element);
      return hasAttr(element, 'result-from') && !awaitsMore;
    },
    read: () => ({ inputSchema: READING_INPUT }),
    takes: ['result-from', 'error-from'],
  },
} satisfies Record<string, SourceRule>;

export type SourceKind = keyof typeof RULES;

export const SOURCES: Record<SourceKind, SourceRule> = RULES;

export function sourceOf(markup: ToolMarkup): SourceKind | undefined {
  return (Object.keys(SOURCES) as SourceKind[]).find((kind) => SOURCES[kind].applies(markup));
}
