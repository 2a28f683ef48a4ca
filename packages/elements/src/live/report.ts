import { explain } from '../markup/explain.js';
import type { Fault } from '../markup/fault.js';

/** The plugin's typed tools may arrive after the element that uses one. */
const TYPED_TOOLS_WAIT_MS = 3000;

/** Logs wrong markup, unless it has been mended meanwhile. */
export function report(fault: Fault, persists: () => boolean): void {
  const log = (): unknown => persists() && console.error(`Menupan: ${explain(fault)}`, fault.element);
  if (fault.code === 'use') setTimeout(log, TYPED_TOOLS_WAIT_MS);
  else log();
}
