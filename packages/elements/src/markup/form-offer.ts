// A tool offers all the fields of its form, or only those that its `<webmcp-param>`s name.
import { attr, collapseSpaces, hasAttr, type MarkupElement, type PageLookups, type Widget } from './dom.js';
import { MarkupFault } from './fault.js';
import { buttonChoice, type Choice, type Field, type FormParts, readFormParts } from './fields.js';
import { isSecret, TOKEN_NAME } from './control-kinds.js';
import { ownDescendants, selectorIn } from './targets.js';

/** A field that the author reads and writes by script. */
export interface CustomField {
  get(): unknown;
  /** Writes the value, and may return a promise. It receives an array if `get` returns one. */
  set(value: never): unknown;
}

/** What a tool's own markup and properties say about its forms. */
export interface FormSettings {
  params: MarkupElement[];
  submitter?: string;
  custom: [name: string, field: CustomField][];
}

export interface FormOffer<E = MarkupElement> {
  parts: FormParts<E>;
  /** The fields that the agent may give, each with the `<webmcp-param>` that names it. */
  offered: (Field<E> & { param?: MarkupElement })[];
  /** The fields that a `<webmcp-param value>` sets. */
  fixed: [field: Field<E>, value: string][];
  /** The property through which the agent picks a button. */
  buttons?: { name: string; choices: Choice<E>[]; param?: MarkupElement };
}

export function formSettings(tool: MarkupElement, custom?: Record<string, CustomField>): FormSettings {
  return {
    params: ownDescendants(tool, 'webmcp-param'),
    submitter: selectorIn(tool, 'submitter') ?? undefined,
    custom: Object.entries(custom ?? {}),
  };
}

function customWidget(form: MarkupElement, name: string, field: CustomField, page: PageLookups): Widget {
  const controls = page.controlsOf(form).filter((control) => attr(control, 'name') === name);
  const isList = Array.isArray(field.get());
  return {
    name,
    controls,
    face: controls[0] ?? form,
    schema: { isList },
    isLate: true,
    get: () => [field.get() ?? ''].flat().map(String),
    set: async (values) => void (await field.set((isList ? values : (values[0] ?? '')) as never)),
  };
}

/** Throws a `MarkupFault` if a `<webmcp-param>` names something that cannot be offered. */
export function readFormOffer<E extends MarkupElement>(
  form: E,
  { params, submitter, custom }: FormSettings,
  page: PageLookups,
): FormOffer<E> {
  const parts = readFormParts(
    form,
    page,
    custom.map(([name, field]) => customWidget(form, name, field, page)),
  );
  const choice = submitter ? undefined : buttonChoice(parts, page);
  if (!params.length) return { parts, offered: parts.fields, fixed: [], buttons: choice };

  const offer: FormOffer<E> = { parts, offered: [], fixed: [] };
  const names = new Set<string>();
  for (const param of params) {
    const name = collapseSpaces(attr(param, 'name'));
    if (!name || names.has(name)) throw new MarkupFault('param-name', param);
    names.add(name);
    const named = (control: E): boolean => attr(control, 'name') === name;
    const controls = [...parts.hidden, ...parts.readOnly].filter(named);
    const field = parts.fields.find((other) => other.name === name) ?? (controls[0] && { name, controls });
    if (parts.secrets.some(named) || controls.some((control) => isSecret(control) || TOKEN_NAME.test(name)))
      throw new MarkupFault('secret-field', param);
    if (field && hasAttr(param, 'value')) offer.fixed.push([field, attr(param, 'value')!]);
    else if (field) offer.offered.push({ ...field, param });
    else if (choice?.name === name && !hasAttr(param, 'value')) offer.buttons = { ...choice, param };
    else throw new MarkupFault('no-field', param);
  }
  return offer;
}
