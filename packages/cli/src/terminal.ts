// All output goes through here, so that text from a page or a file cannot send commands to the terminal.
import { oneLine } from './text.js';

/** Control characters other than the line feed, and the marks that reorder text. */
const CONTROL_CHARACTERS = /(?!\n)[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** Uses JSON's own escapes, so JSON output stays valid and keeps its meaning. */
const escapeControls = (text: string): string =>
  text.replace(
    CONTROL_CHARACTERS,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/**
 * The wait before each progress line, so quick work shows none. It is longer in a log, where lines pile up.
 */
const PROGRESS_MS = process.stderr.isTTY ? 250 : 10_000;
let progressText = '';
let progressDue = 0;
let progressTimer: NodeJS.Timeout | undefined;

function showProgress(): void {
  if (performance.now() < progressDue) return;
  progressDue = performance.now() + PROGRESS_MS;
  const line = `${escapeControls(oneLine(progressText))}…`;
  process.stderr.write(
    process.stderr.isTTY ? `\r\x1b[K${line.slice(0, (process.stderr.columns || 80) - 1)}` : `${line}\n`,
  );
}

/** Says what is being done, on standard error, if it takes a while. */
export function progress(text: string): void {
  progressText = text;
  if (!progressTimer) {
    progressDue = performance.now() + PROGRESS_MS;
    progressTimer = setInterval(showProgress, 100).unref();
  }
  showProgress();
}

function write(stream: NodeJS.WriteStream, text: string): void {
  if (progressTimer && process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  clearInterval(progressTimer);
  progressTimer = undefined;
  stream.write(`${escapeControls(text)}\n`);
}

export const print = (text: string): void => write(process.stdout, text);
export const printJson = (value: unknown, indent = 2): void => print(JSON.stringify(value, null, indent));
/** Writes to standard error, so that standard output holds only the command's result. */
export const note = (text: string): void => write(process.stderr, text);

/** Waits for buffered output, which `process.exit` would cut off. */
export async function flush(): Promise<void> {
  await Promise.all(
    [process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))),
  );
}
