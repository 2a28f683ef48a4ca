#!/usr/bin/env node
import { CommanderError } from 'commander';
import { interruptedStatus, watchSignals } from './interruption.js';
import { createProgram } from './program.js';
import { flush, note } from './terminal.js';

const COULD_NOT_RUN = 2;

watchSignals();
// A reader such as `head` may close the pipe early, which is not an error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') process.exit(COULD_NOT_RUN);
});

try {
  await createProgram().parseAsync();
} catch (error) {
  // Commander has already printed its own errors. It also throws after --help, with the exit code 0.
  const isExplained = error instanceof CommanderError;
  if (!isExplained) note(`menupan: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = isExplained && error.exitCode === 0 ? 0 : COULD_NOT_RUN;
}
await flush();
// A browser that did not close in time would keep the process alive. Playwright kills it on `process.exit`.
process.exit(interruptedStatus() ?? process.exitCode);
