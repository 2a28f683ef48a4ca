import { constants } from 'node:os';

/** How long a command may take to close its browser once a signal has come. */
const WIND_UP_MS = 3000;

let windUp: (() => void) | undefined;
let status: number | undefined;

/** Ends the process on a signal: at once, unless a command is waiting on `interruption`. */
export function watchSignals(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => {
      status ??= 128 + constants.signals[signal];
      if (!windUp) process.exit(status);
      // One Ctrl+C can arrive twice, from the terminal and from npx, so a second signal does not cut this short.
      setTimeout(() => process.exit(status), WIND_UP_MS);
      windUp();
    });
  }
}

/** Resolves when a signal comes. The caller then has a moment to clean up and return. */
export function interruption(): Promise<void> {
  return new Promise((resolve) => (windUp = resolve));
}

/** The exit status that the signal calls for, if one has come. */
export const interruptedStatus = (): number | undefined => status;
