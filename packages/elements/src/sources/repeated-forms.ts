import { FormCall } from '../form/form-call.js';
import { refuseInput } from '../form/refuse-input.js';
import { LivePage } from '../page/live-page.js';
import { attr } from '../markup/dom.js';
import { readForm } from '../markup/fields.js';
import { formLabel, keyOf } from '../markup/repeated-schema.js';
import type { Source } from './source.js';

/** Like forms, of which the key picks one. */
export const repeatedForms: Source = (call) => {
  const forms = call.targets.filter((target) => target instanceof HTMLFormElement);
  const key = attr(call.element, 'key')!;
  const { [key]: value, ...input } = call.input;
  const page = new LivePage();
  const index = forms.findIndex((form) => keyOf(readForm(form, page), key) === value);
  const form = forms[index];
  if (!form)
    throw refuseInput(
      [{ path: key, message: 'The page does not list this one. Choose from the schema.' }],
      call.tool.inputSchema,
    );
  const valueLabel = formLabel(form, [forms[index - 1], forms[index + 1]], page) || undefined;
  return new FormCall(call, form).plan(input, { name: key, value, valueLabel });
};
