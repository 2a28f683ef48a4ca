import { constants } from 'node:os';

/** How long a command may take to close its browser after a signal such as Ctrl+C. */
const CLEAN_UP_MS = 3000;

let interruption: AbortController | undefined;
let exitStatus: number | undefined;

/**
 * Makes a signal end the process. That happens at once, unless the command has called `catchInterruption`.
 */
export function watchSignals(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => {
      exitStatus ??= 128 + constants.signals[signal];
      if (!interruption) process.exit(exitStatus);
      // One Ctrl+C can arrive twice, from the terminal and from npx, so a second signal does not shorten the
      // wait.
      setTimeout(() => process.exit(exitStatus), CLEAN_UP_MS);
      interruption.abort();
    });
  }
}

/**
 * Returns an `AbortSignal` that aborts when the process is told to stop. The caller then has a moment to
 * clean up.
 */
export function catchInterruption(): AbortSignal {
  return (interruption ??= new AbortController()).signal;
}

/** The shell's usual exit status for the signal that has come, or undefined if none has. */
export const interruptedStatus = (): number | undefined => exitStatus;
