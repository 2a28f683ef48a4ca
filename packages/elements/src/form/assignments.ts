// An assignment pairs a form field with the values that a call wants in it. Assignments are worked out and checked
// before anything on the page changes.
import type { Input, Issue } from '../../../runtime/src/types.js';
import { hasAttr, type PageLookups } from '../markup/dom.js';
import { isFlag, labelsByValue } from '../markup/field-schema.js';
import { choicesIn, type Field, isCheckable, isSelect } from '../markup/fields.js';
import { matchLabel } from '../markup/match-label.js';
import type { FormOffer } from '../markup/form-offer.js';
import { sameText } from '../markup/same-text.js';
import { constraintIssue } from './control-constraints.js';
import { type Control, isSameJson, type State, tickValue, valuesOf } from './controls.js';

export interface Assignment {
  field: Field<Control>;
  /** The values as the agent wrote them. */
  given: string[];
  /**
   * The labels of the chosen options when the call arrived. Filling an earlier field can replace the options, and a
   * value may then mean something else.
   */
  labels?: (string | undefined)[];
  /** The values to send. `resolveOptions` replaces an option's label with its value here. */
  values: string[];
  /** The values that the field held when the call arrived. */
  before: string[];
  /** The value comes from a `<webmcp-param value>`, not from the agent. */
  isFixed?: boolean;
}

const isChoice = (control: Control): boolean => isCheckable(control) || isSelect(control);

/** Maps the value of each of a field's options to its label. Returns nothing if the field also takes free text. */
export function optionsOf(
  { controls, widget }: Field<Control>,
  page: PageLookups,
): Map<string, string> | undefined {
  if (widget) return widget.choices;
  return controls.every(isChoice)
    ? labelsByValue(controls.flatMap((control) => choicesIn(control, page)))
    : undefined;
}

/** Whether a field holds the wanted values. Text may differ in formatting. Options must match exactly, in any order. */
export function holdsValues(
  field: Field<Control>,
  wanted: string[],
  held: string[] = valuesOf(field),
): boolean {
  const given = wanted.filter(Boolean);
  if (field.widget?.choices || (!field.widget && field.controls.some(isChoice)))
    return isSameJson(given.toSorted(), held.toSorted());
  if (given.length <= 1 && held.length <= 1) return sameText(given[0] ?? '', held[0] ?? '');
  return given.length === held.length && given.every((value, at) => sameText(value, held[at]!));
}

export function meansTicked({ controls }: Field<Control>, value: unknown): boolean {
  return !/^(false|off|no|0|)$/i.test(String(value)) || value === tickValue(controls[0]!);
}

/** The assignments of one call, in the order of the form. */
export function assignmentsOf({ offered, fixed }: FormOffer<Control>, input: Input): Assignment[] {
  const assignment = (field: Field<Control>, value: unknown, isFixed?: boolean): Assignment => {
    const values = isFlag(field)
      ? meansTicked(field, value)
        ? [tickValue(field.controls[0]!)]
        : []
      : [value].flat().map(String);
    return { field, given: [...values], values, before: valuesOf(field), isFixed };
  };
  const assignments = [
    ...offered
      .filter(({ name }) => Object.hasOwn(input, name))
      .map((field) => assignment(field, input[field.name])),
    ...fixed.map(([field, value]) => assignment(field, value, true)),
  ];
  const follows = (a: Assignment, b: Assignment): number =>
    a.field.controls[0]!.compareDocumentPosition(b.field.controls[0]!) & Node.DOCUMENT_POSITION_FOLLOWING;
  return offered.some(({ param }) => param) || fixed.length
    ? assignments.sort((a, b) => (follows(a, b) ? -1 : 1))
    : assignments;
}

/** Replaces each label or loosely written value with the option's exact value. Returns a message if no option fits. */
export function resolveOptions(assignment: Assignment, page: PageLookups): string | undefined {
  const options = optionsOf(assignment.field, page);
  if (!options) return undefined;
  for (const [at, given] of assignment.given.entries()) {
    const [was, is] = [assignment.labels?.[at], options.get(given)];
    if (was && is && was !== is)
      return `${JSON.stringify(given)} meant ${was}, but now means ${is}. Give the option's label.`;
    assignment.values[at] = given;
    if (is !== undefined || (!given && assignment.field.widget)) continue;
    const found = findOption(given, [...options]);
    if (typeof found === 'string') return found;
    assignment.values[at] = found[0];
  }
  assignment.labels ??= assignment.given.map((given) => options.get(given));
  return undefined;
}

/** Finds an option by its value, or else by its label, whatever the case and spacing. A string is the error. */
function findOption(given: string, options: [value: string, label: string][]): [string, string] | string {
  const byValue = matchLabel(given, options, ([value]) => value);
  if (typeof byValue !== 'string') return byValue;
  // A numeric value tells the agent nothing, so the error lists such an option by its label.
  const listedAs = ([value, label]: [string, string]): string => (/^\d+$/.test(value) && label) || value;
  return matchLabel(given, options, ([, label]) => label, false, listedAs);
}

/** Works out the state that each of a field's controls needs for these values. A string is the reason why it cannot. */
export function statesFor(
  { field: { controls }, values: wanted }: Pick<Assignment, 'field' | 'values'>,
  page: PageLookups,
): Map<Control, State> | string {
  const values = [...wanted];
  const take = (value: string): boolean =>
    values.includes(value) && Boolean(values.splice(values.indexOf(value), 1));
  const states = new Map<Control, State>(
    controls.filter(isCheckable).map((control) => [control, take(tickValue(control))]),
  );
  for (const control of controls.filter((other) => !isCheckable(other))) {
    const options = isSelect(control) && [...new Set(choicesIn(control, page).map(({ value }) => value))];
    if (!options) states.set(control, values.shift() ?? '');
    else if (hasAttr(control, 'multiple')) states.set(control, options.filter(take));
    else
      states.set(
        control,
        options.includes(values[0]!) ? [values.shift()!] : options.filter((option) => !option),
      );
  }
  if (values.length) return `The field has no room for ${JSON.stringify(values[0])}.`;
  return [...states].map(([control, state]) => constraintIssue(control, state)).find(Boolean) ?? states;
}

/**
 * Lists the problems that can be found before filling. An unknown option of a select is checked later instead if an
 * earlier field changes, because that change may load new options.
 */
export function issuesOf(assignments: Assignment[], page: PageLookups): Issue[] {
  let mayBringOptions = false;
  return assignments.flatMap((assignment) => {
    const { name: path, widget, controls } = assignment.field;
    const unknownOption = resolveOptions(assignment, page);
    const isDeferred = unknownOption && mayBringOptions && controls.some(isSelect);
    mayBringOptions ||= !holdsValues(assignment.field, assignment.values, assignment.before);
    const message = unknownOption ?? (widget ? lengthIssue(assignment) : statesFor(assignment, page));
    return typeof message === 'string' && !isDeferred ? { path, message } : [];
  });
}

/** An editor must respect the `minlength` and `maxlength` of the text area that it writes to. */
function lengthIssue({ field: { controls }, values }: Assignment): string | undefined {
  return controls[0]!.localName === 'textarea' ? constraintIssue(controls[0]!, values[0] ?? '') : undefined;
}
