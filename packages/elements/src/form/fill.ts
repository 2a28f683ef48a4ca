import type { Issue } from '../../../runtime/src/types.js';
import { builtIn, type WaitForPage } from '../markup/dom.js';
import { dependentSelects, type Field, isSelect } from '../markup/fields.js';
import { controlType, isFreeText } from '../markup/control-kinds.js';
import { LivePage } from '../page/live-page.js';
import { excludeAgentInput } from '../page/unsaved.js';
import { FINISHED, nextTask, pause } from '../page/waiting.js';
import { Causes } from '../watch/causes.js';
import { Requests } from '../watch/requests.js';
import { type Control, controlsIn, enterState, isSameJson, valuesOf } from './controls.js';
import { gateSubmits } from './submit-gate.js';
import { type Assignment, holdsValues, optionsOf, resolveOptions, statesFor } from './assignments.js';

/** The time that a page gets to react to a field, counted from the typing or from the end of its last request. */
const REACTION_MS = 1000;
const LONGEST_DEBOUNCE_MS = 10_000;
const TICK_MS = 8;
/** The time limit for restoring a field. The next call waits for it, so a hanging request must not hold it up. */
const UNDO_MS = 5000;
/** The longest time after a call during which a submit that the filling triggered is still blocked. */
const LONGEST_DELAY_MS = 60_000;

/** Puts one call's values into a form, field by field as a person does, and can take them out again. */
export class Filling {
  readonly #causes: Causes;
  readonly #requests: Requests;
  readonly #form: HTMLFormElement;
  readonly #watching = new AbortController();
  /** Maps each assignment that was written to the values that its field held afterwards. */
  readonly #done = new Map<Assignment, string[]>();

  readonly #restorers = new Map<Assignment, (wait: WaitForPage) => unknown>();

  /** The page has had its full time to react to the last field, so the end of the filling need not wait again. */
  #hasReacted = false;

  /** `onWrite` is called when the filling makes the page send a request that may save something. */
  constructor(form: HTMLFormElement, onWrite: () => void) {
    const { signal } = this.#watching;
    this.#form = form;
    this.#causes = new Causes(window, signal);
    const inspect = ({ method }: { method: string }): unknown => method === 'GET' || onWrite();
    this.#requests = new Requests(this.#causes, { values: [], inspect }, signal);
    excludeAgentInput(() => this.#causes.isInside, signal);
    // Some pages submit or navigate when a field changes. Nobody asked for that, so both are blocked.
    gateSubmits(form, signal, () => !this.#causes.isInside);
    const onNavigate = (event: NavigateEvent): unknown =>
      this.#causes.isInside && !event.destination.sameDocument && event.preventDefault();
    window.navigation?.addEventListener('navigate', onNavigate, { signal });
  }

  /** Whether the filling started a timer that has not fired yet, such as a debounce. */
  get hasWorkLeft(): boolean {
    return this.#causes.hasTimerBy(performance.now() + LONGEST_DEBOUNCE_MS);
  }

  /**
   * Fills in the form, and lists the fields that did not accept their values. `current` looks a field up again,
   * because the page may replace its controls meanwhile.
   */
  async fill(
    assignments: Assignment[],
    current: (name: string) => Field<Control> | undefined,
    signal: AbortSignal,
  ): Promise<Issue[]> {
    const selects = controlsIn(this.#form)
      .filter(isSelect)
      .map((select) => [select, select.textContent] as const);
    const refresh = (assignment: Assignment): unknown => {
      const { controls, widget, name } = assignment.field;
      return (
        (widget || !controls.every(({ isConnected }) => isConnected)) &&
        (assignment.field = current(name) ?? assignment.field)
      );
    };
    const issues = new Map<string, string>();
    for (const assignment of assignments) {
      signal.throwIfAborted();
      refresh(assignment);
      const refusal =
        resolveOptions(assignment, new LivePage()) ??
        (await this.#set(assignment.field, assignment.values, assignment, signal));
      if (refusal) issues.set(assignment.field.name, refusal);
    }
    if (!this.#hasReacted) await this.#settle(signal);
    for (const [select, options] of selects) if (select.textContent !== options) dependentSelects.add(select);
    for (const assignment of assignments) {
      refresh(assignment);
      const held = valuesOf(assignment.field);
      if (this.#done.has(assignment)) this.#done.set(assignment, held);
      if (!issues.has(assignment.field.name) && !holdsValues(assignment.field, assignment.values, held))
        issues.set(assignment.field.name, describeAlteredValue(held));
    }
    return [...issues].map(([path, message]) => ({ path, message }));
  }

  /** Puts the old values back, except in fields that the person has changed since. */
  async undo(): Promise<void> {
    for (const [assignment, held] of this.#done) {
      const { field, before } = assignment;
      if (builtIn(this.#form, 'isConnected') && isSameJson(valuesOf(field), held))
        await this.#write(field, before, AbortSignal.timeout(UNDO_MS), this.#restorers.get(assignment));
    }
  }

  /** Stops watching once the timers and requests that the filling caused have ended. */
  async release(): Promise<void> {
    const limit = performance.now() + LONGEST_DELAY_MS;
    while (
      performance.now() < limit &&
      (this.#causes.hasTimerBy(limit) || this.#requests.endedAt === undefined)
    )
      await pause(100);
    this.#watching.abort(FINISHED);
  }

  async #set(
    field: Field<Control>,
    values: string[],
    assignment: Assignment,
    signal: AbortSignal,
  ): Promise<string | undefined> {
    if (isSameJson(valuesOf(field), values.filter(Boolean))) return undefined;
    this.#done.set(assignment, assignment.before);
    if (field.widget?.keep) this.#restorers.set(assignment, field.widget.keep());
    const refusal = await this.#write(field, values, signal);
    this.#done.set(assignment, valuesOf(field));
    // The agent gave a label to search for, so later comparisons use the value of the option that was found.
    if (
      !refusal &&
      field.widget?.schema?.isSearched &&
      valuesOf(field).length === values.filter(Boolean).length
    )
      assignment.values = valuesOf(field);
    return refusal;
  }

  async #write(
    field: Field<Control>,
    values: string[],
    signal: AbortSignal,
    restore?: (wait: WaitForPage) => unknown,
  ): Promise<string | undefined> {
    const wait: WaitForPage = async (patienceMs) => {
      await this.#settle(signal, patienceMs);
      this.#causes.enter();
    };
    this.#causes.enter();
    if (field.widget) {
      const refusal = await (restore ? restore(wait) : field.widget.set(values, wait));
      await this.#settle(signal);
      return typeof refusal === 'string' ? refusal : undefined;
    }
    const page = new LivePage();
    const states = statesFor({ field, values }, page);
    if (typeof states === 'string') return states;
    const [box] = field.controls as [Control];
    const isBox = field.controls.length === 1 && isFreeText(controlType(box)) && !isSelect(box);
    for (const [control, state] of states)
      enterState(control, state, () => !isBox || holdsValues(field, values));
    if (isBox && !holdsValues(field, values) && box.checkVisibility()) await this.#retype(field, values);
    // A choice often loads the options of the next field, so the page gets time to react to one.
    await this.#settle(signal, optionsOf(field, page) ? REACTION_MS : 0);
    return undefined;
  }

  /** Enters the text with keyboard events, because an input mask may ignore or garble a value that a script sets. */
  async #retype(field: Field<Control>, values: string[]): Promise<void> {
    const { keepingFocus, retype } = await import('../widgets/index.js');
    this.#causes.enter();
    await keepingFocus(() => retype(field.controls[0]!, values[0] ?? ''));
  }

  /** Waits for the requests that the filling caused and the page awaits, and for timers due within `patience` ms. */
  async #settle(signal: AbortSignal, patience = REACTION_MS): Promise<void> {
    let since = performance.now();
    this.#hasReacted = patience === REACTION_MS;
    await nextTask();
    for (;;) {
      signal.throwIfAborted();
      if (this.#requests.counted.some(({ isAwaited, endedAt }) => isAwaited && !endedAt))
        since = performance.now();
      else if (
        !patience ||
        !this.#causes.hasTimerBy(since + patience) ||
        performance.now() > since + patience
      )
        return;
      await pause(TICK_MS);
    }
  }
}

/** Tells the agent what the page turned its value into, so that it can send that value if it is acceptable. */
export function describeAlteredValue(held: string[]): string {
  if (!held.length) return 'The page rejected this value and left the field empty.';
  const text = JSON.stringify(held.length > 1 ? held : held[0]!.slice(0, 500).toWellFormed());
  return `The page changed this value to ${text}. Send that if it is right, or another value.`;
}
