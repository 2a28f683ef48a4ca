// All output goes through here, so that no text from a page or a file can steer the terminal.

/** Control characters other than the line feed, and the marks that reorder text. */
const STEERING = /(?!\n)[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** The escapes are JSON's too, so JSON stays valid and keeps its meaning. */
const inert = (text: string): string =>
  text.replace(STEERING, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Keeps foreign text from passing for a line of ours. */
export const oneLine = (text: string): string => text.replace(/[ \t\r\n]+/g, ' ').trim();

export const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;

/** Work that ends sooner shows no progress. A log, which cannot be overwritten, gets a line less often. */
const PROGRESS_MS = process.stderr.isTTY ? 250 : 10_000;
let progressText = '';
let progressDue = 0;
let progressTimer: NodeJS.Timeout | undefined;

function showProgress(): void {
  if (performance.now() < progressDue) return;
  progressDue = performance.now() + PROGRESS_MS;
  const line = `${inert(oneLine(progressText))}…`;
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
  stream.write(`${inert(text)}\n`);
}

export const print = (text: string): void => write(process.stdout, text);
export const printJson = (value: unknown, indent = 2): void => print(JSON.stringify(value, null, indent));
export const note = (text: string): void => write(process.stderr, text);

export async function flush(): Promise<void> {
  await Promise.all(
    [process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))),
  );
}
