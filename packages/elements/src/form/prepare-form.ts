import type { ShownField } from '../../../runtime/src/tool.js';
import type { Input, JsonSchema } from '../../../runtime/src/types.js';
import { LivePage } from '../page/live-page.js';
import { buttonChoice, isDisabled, isRequired, readForm } from '../markup/fields.js';
import { isSecret } from '../markup/secrets.js';
import { staysInTab, submissionOf } from '../page/submission.js';
import { nextTask } from '../page/waiting.js';
import { type Control, controlsIn, invalidControls, nameOf } from './controls.js';
import { fill } from './fill.js';
import { shownFields } from './shown-fields.js';
import { refuseControls, refuseDisabled } from './refusals.js';
import { recordFill, undoFill } from './undo.js';

export interface FilledForm {
  submitter?: HTMLElement;
  /** What a dialog shows. */
  fields(): ShownField[];
  /** The names whose values an agent may see. */
  seen: string[];
  /** The controls that the agent set. */
  controls: Control[];
  /** Something is missing that only the person can give. */
  needsPerson: boolean;
}

/** Fills a form and checks it. If it throws, the caller undoes the filling. */
export async function fillForm(
  form: HTMLFormElement,
  input: Input,
  schema?: JsonSchema,
  button?: HTMLElement,
): Promise<FilledForm> {
  undoFill(form);
  const page = new LivePage();
  const parts = readForm<Control>(form as Element as Control, page);
  const choice = button ? undefined : buttonChoice(parts, page);
  const offered = new Set([...parts.fields.map(({ name }) => name), choice?.name]);
  const issues = Object.keys(input)
    .filter((name) => !offered.has(name))
    .map((path) => ({ path, message: 'This form has no such field now. Leave it out.' }));

  const wanted =
    choice && Object.hasOwn(input, choice.name)
      ? choice.choices.find(({ value }) => value === input[choice.name])
      : choice?.choices[0];
  if (choice && !wanted) issues.push({ path: choice.name, message: 'This form has no such button.' });

  const noteFilled = recordFill(form);
  const refusals = fill(parts.fields, input, page);
  await nextTask();
  noteFilled();
  issues.push(...refusals());

  const submitter =
    button ??
    wanted?.element ??
    parts.buttons.find((candidate) => !isDisabled(candidate)) ??
    parts.buttons[0];
  const { validates, target } = submissionOf(form, submitter);
  const invalid = validates ? invalidControls(form) : [];
  const isAgents = (control: Control): boolean =>
    !button && offered.has(nameOf(control)) && !isSecret(control);
  const refused = invalid.filter(isAgents);
  if (issues.length || refused.length) throw refuseControls(refused, schema, issues);

  const lacksSecret =
    !submitter?.hasAttribute('formnovalidate') &&
    controlsIn(form).some(
      (control) => isSecret(control) && isRequired(control) && !control.value && !isDisabled(control),
    );
  // Without the person's own click, a browser blocks the new tab and sends nothing.
  const needsPerson = lacksSecret || invalid.length > 0 || (!staysInTab(target) && !hasFrame(target));
  if (submitter && isDisabled(submitter) && !needsPerson) throw refuseDisabled();

  const fields = (): ShownField[] => [
    ...shownFields(readForm<Control>(form as Element as Control, page), input, page),
    ...(wanted ? [{ name: choice!.name, value: wanted.value, valueLabel: wanted.label }] : []),
  ];
  const seen = [...offered, ...[...parts.readOnly, ...parts.buttons].map(nameOf)] as string[];
  const controls = parts.fields
    .filter(({ name }) => Object.hasOwn(input, name))
    .flatMap((field) => field.controls);
  return { submitter, fields, seen, controls, needsPerson };
}

function hasFrame(name: string): boolean {
  return document.querySelector(`iframe[name="${CSS.escape(name)}"]`) !== null;
}
