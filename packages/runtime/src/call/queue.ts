import { ToolError } from '../tool-error.js';
import { MAX_WAITING } from './limits.js';

interface Ticket {
  overlaps: boolean;
  start(): void;
}

export interface Turn {
  /** Resolves when the call may start. It is missing if the call may start at once. */
  ready?: Promise<void>;
  /** Leaves the queue, whether the call is waiting or running. */
  release(): void;
}

/** Runs calls one at a time, in order of arrival. Consecutive calls that join with `overlaps` run together. */
export class Queue {
  readonly #waiting = new Set<Ticket>();
  readonly #running = new Set<Ticket>();

  join(overlaps: boolean): Turn {
    if (this.#waiting.size >= MAX_WAITING) {
      throw new ToolError(
        `${MAX_WAITING} calls are waiting already. Nothing ran. Wait for their replies, then try again.`,
        {
          code: 'busy',
        },
      );
    }
    const ticket: Ticket = { overlaps, start: () => {} };
    this.#waiting.add(ticket);
    this.#advance();
    return {
      ready: this.#running.has(ticket) ? undefined : new Promise((resolve) => (ticket.start = resolve)),
      release: () => {
        this.#waiting.delete(ticket);
        this.#running.delete(ticket);
        this.#advance();
      },
    };
  }

  #advance(): void {
    for (const next of this.#waiting) {
      const [current] = this.#running;
      if (current && !(current.overlaps && next.overlaps)) return;
      this.#waiting.delete(next);
      this.#running.add(next);
      next.start();
    }
  }
}
