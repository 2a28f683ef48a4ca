import { safeNames } from '../../../runtime/src/property-names.js';
import type { ShownField } from '../../../runtime/src/tool.js';
import type { Input, Issue } from '../../../runtime/src/types.js';
import { attr } from '../markup/dom.js';
import { buttonLabel, isDisabled, isRequired } from '../markup/fields.js';
import { matchLabel } from '../markup/match-label.js';
import {
  type CustomField,
  type FormOffer,
  type FormSettings,
  formSettings,
  readFormOffer,
} from '../markup/form-offer.js';
import type { HtmlCall } from '../outcome/html-call.js';
import { LivePage } from '../page/live-page.js';
import { staysInTab, submissionOf } from '../page/submission.js';
import { type Control, controlName, controlsIn, invalidControls, valuesOf } from './controls.js';
import { disabledButtonError, invalidControlsError, invalidFieldsError } from './form-errors.js';
import { keepingApproved, type ShownRow, shownRows } from './shown-fields.js';
import { defaultSubmitter, namedSubmitter } from './submitter.js';
import { type Assignment, assignmentsOf, issuesOf } from './assignments.js';

/**
 * Compares one call's input with a form: which fields to set, which button to press, what the dialog shows, and
 * what is still missing. It only reads the page. `Filling` does the writing.
 */
export class FormEntry {
  readonly assignments: Assignment[];
  readonly #call: HtmlCall;
  readonly #form: HTMLFormElement;
  readonly #settings: FormSettings;
  readonly #key?: ShownField;
  /** The button itself if the tool is a button, or else the value by which the agent chose one. */
  readonly #button?: HTMLElement | string;
  readonly #chosen?: HTMLElement;
  readonly #buttonName?: string;
  #paths?: Map<string, string>;
  /** The rows that the person was last asked about. */
  #approved: ShownRow[] = [];

  /** Throws `invalid_input` if the form cannot take the input. `key` leads the dialog's rows. */
  constructor(call: HtmlCall, form: HTMLFormElement, input: Input, key?: ShownField, button?: HTMLElement) {
    this.#call = call;
    this.#form = form;
    this.#key = key;
    this.#settings = formSettings(
      call.element,
      (call.element as { fields?: Record<string, CustomField> }).fields,
    );
    const page = new LivePage();
    const offer = this.read(page);
    const { offered, buttons } = offer;
    const names = new Set([...offered.map(({ name }) => name), buttons?.name]);
    const issues: Issue[] = Object.keys(input)
      .filter((name) => !names.has(name))
      .map((path) => ({ path, message: 'This form has no such field now. Leave it out.' }));
    this.assignments = assignmentsOf(offer, input);
    issues.push(...issuesOf(this.assignments, page));
    this.#button = button;
    if (buttons && !button) {
      const given = String(input[buttons.name] ?? '');
      const chosen =
        buttons.choices.find(({ value }) => value === given) ??
        matchLabel(given, buttons.choices, ({ value }) => value);
      if (typeof chosen === 'string') issues.push({ path: buttons.name, message: chosen });
      else this.#button = chosen.value;
      this.#buttonName = buttons.name;
      this.#chosen = typeof chosen === 'string' ? undefined : chosen.element;
    }
    if (issues.length) throw invalidFieldsError(issues, call.tool.inputSchema);
  }

  /** Reads the form's fields as they are now. */
  read(page = new LivePage()): FormOffer<Control> {
    return readFormOffer(this.#form as Element as Control, this.#settings, page);
  }

  /** Finds the button to press. It is looked up each time, because filling can replace or enable buttons. */
  submitter(page = new LivePage()): HTMLElement | undefined {
    if (typeof this.#button === 'object') return this.#button;
    if (this.#settings.submitter) return namedSubmitter(this.#form, this.#settings.submitter, page);
    if (this.#chosen?.isConnected && !isDisabled(this.#chosen)) return this.#chosen;
    const offer = this.read(page);
    if (this.#button === undefined) return defaultSubmitter(offer, page);
    const chosen = offer.buttons?.choices.find(({ value }) => value === this.#button)?.element;
    if (chosen && !isDisabled(chosen)) return chosen;
    const message = 'The page keeps this button disabled with these values.';
    throw invalidFieldsError([{ path: this.#buttonName!, message }], this.#call.tool.inputSchema);
  }

  /** Returns the dialog's rows, and remembers them. Before filling, the call's values are laid over the form's. */
  question(isFilled: boolean): ShownField[] {
    return this.#withKeyAndButton((this.#approved = this.#rows(isFilled)));
  }

  /** Returns the rows of the filled form. A value that was only reformatted is given as the person approved it. */
  shown(): ShownField[] {
    return this.#withKeyAndButton(keepingApproved(this.#rows(true), this.#approved));
  }

  /** Returns the visible native fields that the call did not set, with the values that the person approved. */
  approvedOthers(): ShownRow[] {
    const assigned = new Set(this.assignments.map(({ field }) => field.name));
    return this.#approved.filter(
      ({ name, field }) => !assigned.has(name) && !field.widget && field.controls[0]!.type !== 'hidden',
    );
  }

  #rows(isFilled: boolean): ShownRow[] {
    const page = new LivePage();
    return shownRows(this.read(page).parts, this.assignments, isFilled, page);
  }

  #withKeyAndButton(rows: ShownRow[]): ShownField[] {
    const button = this.#chosen && {
      name: this.#buttonName!,
      value: this.#button,
      valueLabel: buttonLabel(this.#chosen, new LivePage()),
    };
    return [this.#key, ...rows.filter(({ name }) => name !== this.#key?.name), button].filter(
      (row) => row !== undefined,
    );
  }

  /** Translates a field's name into the name of its property in the schema that agents see. */
  pathOf(name: string): string {
    return (this.#paths ??= safeNames(this.#call.tool.inputSchema ?? {})).get(name) ?? name;
  }

  /** Lists the names of the fields whose values an agent may see. */
  seenNames(): string[] {
    const { parts, offered } = this.read();
    return [
      this.#key?.name ?? '',
      ...[...parts.fields, ...offered].map(({ name }) => name),
      ...[...parts.readOnly, ...parts.buttons].map(controlName),
    ];
  }

  /**
   * Checks the filled form. It throws for problems that the agent can fix. It returns those that need the person:
   * required fields that the agent cannot fill in, and a new tab, which a browser opens only for a real click.
   */
  check(refused: Issue[]): string[] {
    const { inputSchema } = this.#call.tool;
    if (refused.length) throw invalidFieldsError(refused, inputSchema);
    const offer = this.read();
    const submitter = this.submitter();
    const { validates, target } = submissionOf(this.#form, submitter);
    const invalid = validates ? invalidControls(this.#form) : [];
    const fixable = invalid.filter((control) => this.#canAgentFill(control, offer));
    if (fixable.length) throw invalidControlsError(fixable, inputSchema);

    const lacking = submitter?.hasAttribute('formnovalidate')
      ? []
      : emptyOutOfReach(offer).filter(isRequired);
    const missing = [...new Set([...invalid, ...lacking])].map(
      (control) => `"${controlName(control) || attr(control, 'id') || control.type}"`,
    );
    if (!staysInTab(target) && !document.querySelector(`iframe[name="${CSS.escape(target)}"]`))
      missing.push('the new tab that it opens');
    if (submitter && isDisabled(submitter) && !missing.length) throw disabledButtonError();
    return missing;
  }

  #canAgentFill(control: Control, { offered, parts }: FormOffer<Control>): boolean {
    const name = controlName(control);
    return (
      typeof this.#button !== 'object' &&
      offered.some((field) => field.name === name) &&
      Object.hasOwn(this.#call.tool.inputSchema?.properties ?? {}, name) &&
      !parts.secrets.includes(control)
    );
  }

  /** The names of the form's visible fields, each with the name that the agent knows it by. */
  paths(): [string, string][] {
    const visible = controlsIn(this.#form)
      .filter(({ type }) => type !== 'hidden')
      .map(controlName);
    const names = new Set([...visible, ...this.assignments.map(({ field }) => field.name)].filter(Boolean));
    return [...names].map((name) => [name, this.pathOf(name)]);
  }
}

/**
 * The empty controls that the agent cannot fill in. The browser's own validation misses those that are hidden or
 * read-only, or that only `aria-required` marks.
 */
function emptyOutOfReach({ offered, fixed, parts }: FormOffer<Control>): Control[] {
  const reached = new Set([...offered, ...fixed.map(([field]) => field)].map(({ name }) => name));
  const notOffered = parts.fields.filter((field) => !reached.has(field.name) && !valuesOf(field).length);
  return [
    ...[...parts.secrets, ...parts.readOnly, ...parts.hidden].filter(({ value }) => !value),
    ...notOffered.flatMap(({ controls }) => controls),
  ];
}
