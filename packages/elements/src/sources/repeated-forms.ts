import { FormCall } from '../form/form-call.js';
import { invalidFieldsError } from '../form/form-errors.js';
import { LivePage } from '../page/live-page.js';
import { attr } from '../markup/dom.js';
import { readFormParts } from '../markup/fields.js';
import { formKeyOf, formLabel } from '../markup/repeated-schema.js';
import type { Source } from '../outcome/html-call.js';

/** Runs a tool on the one of its repeated forms that the `key` argument picks. */
export const repeatedForms: Source = (call) => {
  const forms = call.targets.filter((target) => target instanceof HTMLFormElement);
  const key = attr(call.element, 'key')!;
  const { [key]: value, ...input } = call.input;
  const page = new LivePage();
  const index = forms.findIndex((form) => formKeyOf(readFormParts(form, page), key) === value);
  const form = forms[index];
  if (!form)
    throw invalidFieldsError(
      [{ path: key, message: 'The page does not list this one. Choose from the schema.' }],
      call.tool.inputSchema,
    );
  const valueLabel = formLabel(form, [forms[index - 1], forms[index + 1]], page) || undefined;
  return new FormCall(call, form).plan(input, { name: key, value, valueLabel });
};
