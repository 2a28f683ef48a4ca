import type { Issue } from '../../../runtime/src/types.js';
import { builtIn } from '../markup/dom.js';
import { dependentSelects, type Field, isSelect } from '../markup/fields.js';
import { isFreeText, controlType } from '../markup/control-kinds.js';
import { LivePage } from '../page/live-page.js';
import { excludeAgentInput } from '../page/unsaved.js';
import { nextTask, FINISHED, pause } from '../page/waiting.js';
import { Causes } from '../watch/causes.js';
import { Requests } from '../watch/requests.js';
import { type Control, controlsIn, enterState, isSameJson, valuesOf } from './controls.js';
import { gateSubmits } from './submit-gate.js';
import { holdsValues, optionsOf, resolveOptions, statesFor, type Assignment } from './assignments.js';

/** A page reacts to a field within this long of the typing, or of the last answer: it debounces, fetches and draws. */
const REACTION_MS = 1000;
const LONGEST_DEBOUNCE_MS = 10_000;
const TICK_MS = 8;
/** The next call waits for a form to be restored, so a request that hangs must not hold that up for long. */
const UNDO_MS = 5000;
/** How long after a call a submit that its filling set off is still held back. */
const LONGEST_DELAY_MS = 60_000;

/** Puts one call's values into a form, field by field as a person does, and can take them out again. */
export class Filling {
  readonly #causes: Causes;
  readonly #requests: Requests;
  readonly #form: HTMLFormElement;
  readonly #watching = new AbortController();
  /** Each assignment that was acted on, with what its field then held. */
  readonly #done = new Map<Assignment, string[]>();

  readonly #restorers = new Map<Assignment, (wait: () => Promise<void>) => unknown>();

  /** `onWrite` is told when the page answers the filling with a request that may save something. */
  constructor(form: HTMLFormElement, onWrite: () => void) {
    const { signal } = this.#watching;
    this.#form = form;
    this.#causes = new Causes(window, signal);
    const inspect = ({ method }: { method: string }): unknown => method === 'GET' || onWrite();
    this.#requests = new Requests(this.#causes, { values: [], inspect }, signal);
    excludeAgentInput(() => this.#causes.isInside);
    // A page may submit, or move on, when a field changes. Nobody asked for that, however late it comes.
    gateSubmits(form, signal, () => !this.#causes.isInside);
    const onNavigate = (event: NavigateEvent): unknown =>
      this.#causes.isInside && !event.destination.sameDocument && event.preventDefault();
    window.navigation?.addEventListener('navigate', onNavigate, { signal });
  }

  /** Whether the page has yet to act on something that was filled in. */
  get hasWorkLeft(): boolean {
    return this.#causes.hasTimerBy(performance.now() + LONGEST_DEBOUNCE_MS);
  }

  /** Fills the form, and lists the fields that did not take their value. `current` finds a field that was drawn anew. */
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
    await this.#settle(signal);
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

  /** Takes the values out again. A field that the person has changed since stays as it is. */
  async undo(): Promise<void> {
    for (const [assignment, held] of this.#done) {
      const { field, before } = assignment;
      if (builtIn(this.#form, 'isConnected') && isSameJson(valuesOf(field), held))
        await this.#write(field, before, AbortSignal.timeout(UNDO_MS), this.#restorers.get(assignment));
    }
  }

  /** Stops watching once the page has nothing left to do about the filling. */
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
    // An option that was searched for by its label is known by what the search found.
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
    restore?: (wait: () => Promise<void>) => unknown,
  ): Promise<string | undefined> {
    const wait = async (): Promise<void> => {
      await this.#settle(signal);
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
    // The next field may be about to get its options from this one.
    await this.#settle(signal, optionsOf(field, page) ? REACTION_MS : 0);
    return undefined;
  }

  /** A mask may ignore or garble a value that is simply set, and take the same one from the keyboard. */
  async #retype(field: Field<Control>, values: string[]): Promise<void> {
    const { keepingFocus, retype } = await import('../widgets/index.js');
    this.#causes.enter();
    await keepingFocus(() => retype(field.controls[0]!, values[0] ?? ''));
  }

  /** Waits for the requests that the page made in reaction and awaits, and for its timers up to `patience`. */
  async #settle(signal: AbortSignal, patience = REACTION_MS): Promise<void> {
    let since = performance.now();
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

/** Says what a field made of a value, so that the agent can send that back if it will do. */
export function describeAlteredValue(held: string[]): string {
  if (!held.length) return 'The page rejected this value and left the field empty.';
  const text = JSON.stringify(held.length > 1 ? held : held[0]!.slice(0, 500).toWellFormed());
  return `The page changed this value to ${text}. Send that if it is right, or another value.`;
}
