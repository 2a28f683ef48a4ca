import type { MarkupFault, FaultCode } from '../markup/fault.js';

/** These may mend themselves once the page has loaded: a script adds the target or the field, or the plugin its typed tools. */
const GRACE_MS: Partial<Record<FaultCode, number>> = { use: 3000, 'no-target': 1000, 'no-field': 1000 };

/** Logs what is wrong with one tool's markup: each fault once, for as long as it lasts. */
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
