// At the last moment, the values that are about to be sent are compared with those that were asked for and approved.
import { ToolError } from '../../../runtime/src/tool-error.js';
import type { Input } from '../../../runtime/src/types.js';
import { isFlag } from '../markup/field-schema.js';
import type { Field } from '../markup/fields.js';
import { CAPTCHA_NAME } from '../markup/form-schema.js';
import { sameText } from '../markup/same-text.js';
import type { HtmlCall } from '../outcome/html-call.js';
import type { Submitted } from '../watch/navigations.js';
import type { PageRequest } from '../watch/request-spies.js';
import { type Control, controlsIn, stateOf, tickValue, valuesOf } from './controls.js';
import { describeAlteredValue } from './fill.js';
import type { FormEntry } from './form-entry.js';
import { formChangedError, invalidFieldsError } from './form-errors.js';
import { asSent, isReformatted, leftoversIn } from './sent-values.js';
import { type Assignment, holdsValues, meansTicked } from './assignments.js';

type Entries = [name: string, value: string][];

/** Thrown when the form differs from what was approved. `FormCall` catches it and asks the person again. */
export const CHANGED: Error = new Error('The form changed.');

/** Checks one submit of a filled form. A check that fails throws, which stops the request. */
export class SendGuard {
  readonly #call: HtmlCall;
  readonly #form: HTMLFormElement;
  readonly #entry: FormEntry;
  readonly #input: Input;
  readonly #leftovers: [Field<Control>, string[]][];
  readonly #hiddenInputs: Control[];
  /** The values of each assigned field: at first those in the form, and after the submit those that were sent. */
  readonly #outgoing: Map<Assignment, string[]>;
  /** The value that each widget wrote to its controls, such as a date in the site's own format. */
  readonly #carried = new Map<Control, string>();

  readonly #labels = new Map<Assignment, string[]>();
  /** The assignments whose new values have not been seen in any request yet. */
  readonly #notYetSent: Set<Assignment>;
  /** Whether a request has sent the values. After that, the page may change the form freely. */
  #hasWritten = false;

  constructor(call: HtmlCall, form: HTMLFormElement, entry: FormEntry, input: Input) {
    const { assignments } = entry;
    this.#call = call;
    this.#form = form;
    this.#entry = entry;
    this.#input = input;
    this.#leftovers = leftoversIn(form, () => entry.read().offered, input);
    this.#hiddenInputs = controlsIn(form).filter(({ type }) => type === 'hidden');
    this.#outgoing = new Map(assignments.map((assignment) => [assignment, valuesOf(assignment.field)]));
    for (const assignment of assignments) {
      const { widget } = assignment.field;
      if (widget?.schema?.isSearched) this.#labels.set(assignment, widget.labels?.() ?? widget.get());
    }
    this.#notYetSent = new Set(
      assignments.filter(
        ({ field, values, before }) =>
          !isFlag(field) && values.some(Boolean) && !holdsValues(field, values, before),
      ),
    );
    for (const { widget } of assignments.map(({ field }) => field))
      for (const control of widget && !widget.isLate ? widget.controls : [])
        this.#carried.set(control, String(stateOf(control)));
  }

  get sawAllValuesSent(): boolean {
    return !this.#notYetSent.size;
  }

  beforePress(): void {
    this.#assertHeld((assignment) => this.#outgoing.get(assignment)!);
    this.#assertApproved();
  }

  /** Checks the entries that the browser has taken from the form. */
  atSubmit({ form, data }: Submitted): void {
    if (form !== this.#form) return;
    const entries = [...data].filter((entry): entry is Entries[number] => typeof entry[1] === 'string');
    this.#assertHeld((assignment) => {
      const { field, values } = assignment;
      const sent = this.#valuesIn(entries, field);
      // An editor may submit its text under a different name, which nothing in the markup reveals.
      const isElsewhere =
        field.widget?.isLate &&
        !holdsValues(field, values, sent) &&
        entries.some(([, value]) => value && holdsValues(field, values, [value]));
      if (isElsewhere) return values;
      this.#outgoing.set(assignment, sent);
      return this.#isAsCarried(field, sent) ? values : sent;
    });
    assertCaptchaSolved(entries);
    this.#assertApproved();
    // A `formdata` listener's change is not in the form, so a second dialog could not show it. The call ends instead.
    if (this.#alteredIn(entries).length) throw formChangedError();
    this.#notYetSent.clear();
  }

  /**
   * Checks a request that the page's script built. A script may convert values for its API, so unless it sends the
   * form as a browser would, only a value that is missing, out of date or rewritten in the form is an error.
   */
  atRequest({ fields: entries, isJson, method }: PageRequest, goesToForm: boolean): void {
    const isAmong = (value: string): boolean => entries.some(([, sent]) => sameText(value, sent));
    const carried = [...this.#notYetSent].filter(({ values }) =>
      values.some((value) => value && isAmong(value)),
    );
    if (!this.#hasWritten) this.#checkRequest(entries, goesToForm && !isJson);
    for (const assignment of carried) this.#notYetSent.delete(assignment);
    this.#hasWritten ||= method !== 'GET' && (goesToForm || carried.length > 0);
  }

  #checkRequest(entries: Entries, isAsBrowser: boolean): void {
    this.#assertHeld(({ field, values, before }) => {
      const held = valuesOf(field);
      // A page may clear or reset its form before it sends what it has read from it.
      if (![values, [], before].some((other) => holdsValues(field, other, held))) return held;
      const sent = this.#valuesIn(entries, field);
      if (!entries.some(([name]) => name === field.name) || this.#isAsCarried(field, sent)) return values;
      return isAsBrowser || [[], before].some((other) => holdsValues(field, other, sent)) ? sent : values;
    });
    assertCaptchaSolved(entries);
    const altered = this.#alteredIn(entries);
    if (altered.some(([field, sent]) => holdsValues(field, valuesOf(field), sent))) throw CHANGED;
    if (altered.length && isAsBrowser) throw formChangedError();
  }

  /** Builds the reply's `sent`: the values that were reformatted, or that an earlier call had left in the form. */
  sent(): Record<string, unknown> | undefined {
    // The agent knows a searched option by its label, so the label is reported instead of the id.
    const named = [...this.#outgoing].map(
      ([assignment, sent]) => [assignment, this.#labels.get(assignment) ?? sent] as const,
    );
    const reformatted = named.filter(([assignment, sent]) => isReformatted(assignment, sent, this.#input));
    const listed = [...reformatted.map(([{ field }, sent]) => [field, sent] as const), ...this.#leftovers];
    const entries = listed.map(([field, values]) => [this.#entry.pathOf(field.name), asSent(field, values)]);
    return entries.length ? Object.fromEntries(entries) : undefined;
  }

  #assertHeld(heldFor: (assignment: Assignment) => string[]): void {
    const issues = this.#entry.assignments.flatMap((assignment) => {
      const held = heldFor(assignment);
      return holdsValues(assignment.field, assignment.values, held)
        ? []
        : { path: assignment.field.name, message: describeAlteredValue(held) };
    });
    if (issues.length) throw invalidFieldsError(issues, this.#call.tool.inputSchema);
  }

  #assertApproved(): void {
    if (!this.#call.call.isApproved(() => this.#entry.shown())) throw CHANGED;
  }

  /** Finds the fields that the call did not set, and that would be sent with other values than were approved. */
  #alteredIn(entries: Entries): [Field<Control>, string[]][] {
    const names = new Set(entries.map(([name]) => name));
    return this.#entry.approvedOthers().flatMap(({ field, values }): [Field<Control>, string[]][] => {
      const sent = names.has(field.name) && this.#valuesIn(entries, field);
      return sent && !holdsValues(field, values, sent) ? [[field, sent]] : [];
    });
  }

  #isAsCarried({ widget }: Field<Control>, sent: string[]): boolean {
    const isKept = widget?.controls.every(
      (control) => this.#carried.get(control) === String(stateOf(control)),
    );
    return Boolean(isKept) && this.#carried.get(widget!.controls[0]!) === String(sent);
  }

  /** Picks a field's values from a request. A hidden input of the same name, as checkboxes often have, is left out. */
  #valuesIn(entries: Entries, field: Field<Control>): string[] {
    const { name, controls, widget } = field;
    const values = entries.filter(([key]) => key === name).map(([, value]) => value);
    for (const twin of this.#hiddenInputs) {
      const isTwin = twin.name === name && !(widget?.controls ?? controls).includes(twin);
      if (isTwin && values.includes(twin.value)) values.splice(values.indexOf(twin.value), 1);
    }
    // A script may write a checkbox as `true` or `0`.
    if (isFlag(field))
      return values.some((value) => meansTicked(field, value)) ? [tickValue(controls[0]!)] : [];
    return values.filter(Boolean);
  }
}

/** Throws if a captcha's field is empty. This is checked last, as a captcha may fill its field during the submit. */
function assertCaptchaSolved(entries: Entries): void {
  const [name] = entries.find(([key, value]) => CAPTCHA_NAME.test(key) && !value) ?? [];
  const message = `The form is filled in, but its captcha (${name}) is not solved. Nothing ran. Ask the person to solve it and submit the form.`;
  if (name) throw new ToolError(message, { code: 'needs_person' });
}
