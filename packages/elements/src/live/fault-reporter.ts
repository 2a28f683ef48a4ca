import type { FaultCode, MarkupFault } from '../markup/fault.js';

/**
 * These faults are logged only if they last this long after the page has loaded, because a script may still add the
 * missing target, field or typed tool.
 */
const GRACE_MS: Partial<Record<FaultCode, number>> = { use: 3000, 'no-target': 1000, 'no-field': 1000 };

/** Logs the faults in one tool's markup. A fault is logged again only if it went away and came back. */
export class FaultReporter {
  #current = new Set<string>();

  report(faults: MarkupFault[]): void {
    const known = this.#current;
    this.#current = new Set();
    for (const fault of faults) {
      const key = fault.code + fault.detail;
      if (!known.has(key) && !this.#current.has(key)) void this.#log(fault, key);
      this.#current.add(key);
    }
  }

  async #log(fault: MarkupFault, key: string): Promise<void> {
    const grace = GRACE_MS[fault.code];
    if (grace) {
      if (document.readyState !== 'complete') await new Promise((loaded) => addEventListener('load', loaded));
      await new Promise((done) => setTimeout(done, grace));
      if (!this.#current.has(key)) return;
    }
    const { explainFault } = await import('../markup/explain-fault.js');
    if (this.#current.has(key)) console.error(`Menupan: ${explainFault(fault)}`, fault.element);
  }
}
