import { wrapMethod } from './wrap.js';

export type View = Window & typeof globalThis;

/**
 * The length of the longest chain of microtasks that is still traced to the action. No other task can run during
 * it.
 */
const PROMISE_STEPS = 200;

/**
 * Tells the work that one action causes from everything else on the page, such as polling. Browsers do not trace
 * that, so this class does: code counts as "inside" the action if it runs in one of the action's promises, timers
 * or event listeners, or when one of its requests is answered.
 */
export class Causes {
  readonly view: View;
  readonly #marksAll: boolean;
  /** When each timer that the action set is due. */
  readonly #timers = new Map<unknown, number>();
  /** The events, and the event targets, whose listeners count as inside the action. */
  readonly #adopted = new WeakSet<object>();
  readonly #periods: [start: number, end: number][] = [];
  #depth = 0;
  #followsTimers = true;

  /** `marksAll` counts all code as inside, which suits a page that the action is loading. */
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

  /** Counts the running code, and the microtasks that follow it, as inside the action. */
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

  /** Counts the listeners of one event, or of every event on a target, as inside the action. */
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

  /** Stops following the action's timers. It is called when they turn out to drive a poll. */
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
