#!/usr/bin/env node
import { constants } from 'node:os';
import { CommanderError } from 'commander';
import { createProgram } from './program.js';
import { flush, note } from './terminal.js';

const COULD_NOT_RUN = 2;

// Playwright kills its browser when the process exits, so every way out goes through `process.exit`.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}
// A reader such as `head` may stop early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') process.exit(COULD_NOT_RUN);
});

try {
  await createProgram().parseAsync();
} catch (error) {
  const isExplained = error instanceof CommanderError;
  if (!isExplained) note(`menupan: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = isExplained && error.exitCode === 0 ? 0 : COULD_NOT_RUN;
}
await flush();
process.exit();
