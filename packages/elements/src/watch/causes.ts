import { wrapMethod } from './wrap.js';

export type View = Window & typeof globalThis;

/** How many promise steps after a cause still belong to it. No other task can run among them. */
const PROMISE_STEPS = 200;

/**
 * Tells the work that one action causes from whatever else a page is doing, such as polling. Browsers do not
 * trace this, so the action's mark is passed on by hand: to its promises, its timers and its requests' answers.
 */
export class Causes {
  readonly view: View;
  readonly #marksAll: boolean;
  /** When each timer that the action set is due. */
  readonly #timers = new Map<unknown, number>();
  /** Events, and targets of events, whose listeners work for the action. */
  readonly #adopted = new WeakSet<object>();
  readonly #periods: [start: number, end: number][] = [];
  #depth = 0;
  #followsTimers = true;

  /** With `marksAll`, the action is the loading of the page, and so causes everything on it. */
  constructor(view: View, signal: AbortSignal, marksAll = false) {
    this.view = view;
    this.#marksAll = marksAll;
    this.#followTimers('setTimeout', 'clearTimeout', signal);
    this.#followTimers('requestAnimationFrame', 'cancelAnimationFrame', signal);
  }

  /** Whether the code that is running now does so because of the action. */
  get isInside(): boolean {
    const { event } = this.view;
    const isAdopted = event && (this.#adopted.has(event) || this.#adopted.has(event.target!));
    return this.#marksAll || this.#depth > 0 || Boolean(isAdopted);
  }

  /** Marks the code that runs from now until the current promises have run their course. */
  enter(): void {
    const period: [number, number] = [performance.now(), Infinity];
    this.#periods.push(period);
    this.#depth++;
    void (async () => {
      for (let step = 0; step < PROMISE_STEPS; step++) await Promise.resolve();
      this.#depth--;
      period[1] = performance.now();
    })();
  }

  /** Marks the listeners of one event, or of every event on a target. */
  adopt(source: Event | EventTarget): void {
    this.#adopted.add(source);
  }

  /** Whether the action's code was running at this time. */
  wasInsideAt(time: number): boolean {
    return this.#periods.some(([start, end]) => start <= time && time <= end);
  }

  /** Whether the action has a timer left that is due by this time. */
  hasTimerBy(time: number): boolean {
    return this.#followsTimers && [...this.#timers.values()].some((due) => due <= time);
  }

  /** Gives up on the action's timers, once they have turned out to drive a poll. */
  dropTimers(): void {
    this.#followsTimers = false;
  }

  #followTimers(
    set: 'setTimeout' | 'requestAnimationFrame',
    clear: 'clearTimeout' | 'cancelAnimationFrame',
    signal: AbortSignal,
  ): void {
    wrapMethod(this.view, set, signal, (start, [callback, ...rest]) => {
      if (!this.isInside || typeof callback !== 'function') return start(callback, ...rest);
      const run = (...values: unknown[]): void => {
        this.#timers.delete(`${set}${id}`);
        if (this.#followsTimers && !signal.aborted) this.enter();
        callback.apply(this.view, values);
      };
      const id = start(run, ...rest);
      this.#timers.set(`${set}${id}`, performance.now() + (Number(rest[0]) || 0));
      return id;
    });
    wrapMethod(this.view, clear, signal, (stop, [id]) => {
      this.#timers.delete(`${set}${id}`);
      return stop(id);
    });
  }
}
