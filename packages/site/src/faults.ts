import { existsSync, readFileSync } from 'node:fs';
import { fromRoot } from './paths.js';

/** A position in a file. `file` is absolute, with forward slashes; `line` and `column` start at 1. */
export interface Place {
  file: string;
  line: number;
  column: number;
}

/** A fault in the user's source. The message names the tool, the path to the value, the cause and the fix. */
export interface Problem extends Place {
  severity: 'error' | 'warning';
  message: string;
}

/** A problem of the whole site has no place. `source` is the text that its place refers to, if not the file's. */
export type ReportedProblem = (Problem | Pick<Problem, 'severity' | 'message'>) & { source?: string };

const FRAME_WIDTH = 120;
const STRICT = '\n\nWarnings count too, because the option "strict" is on.';

export function placeText({ file, line, column }: Place, root: string): string {
  return `${fromRoot(file, root)}:${line}:${column}`;
}

/** Each fault with its place and a code frame, safe to print in a terminal. */
export function faultTexts(faults: ReportedProblem[], root: string): string[] {
  const files = new Map<string, string[]>();
  return faults.map((fault) => {
    if (!('file' in fault)) return printable(fault.message);
    if (!files.has(fault.file)) {
      const text = fault.source ?? (existsSync(fault.file) ? readFileSync(fault.file, 'utf8') : '');
      files.set(fault.file, text.replace(/^\uFEFF/, '').split(/\r\n?|\n/));
    }
    return printable(`${placeText(fault, root)}  ${fault.message}\n${frame(files.get(fault.file)!, fault)}`);
  });
}

/** All faults as one message. */
export function summary(faults: ReportedProblem[], root: string): string {
  const count = faults.length === 1 ? '1 problem' : `${faults.length} problems`;
  return [`Menupan found ${count}.`, ...faultTexts(faults, root)].join('\n\n');
}

/** Passes the warnings to `warn`, and throws the rest as one error. Under `strict`, warnings count as errors. */
export function report(
  faults: ReportedProblem[],
  root: string,
  strict: boolean,
  warn: (text: string) => void,
): void {
  const fatal = faults.filter((fault) => strict || fault.severity === 'error');
  const warnings = faults.filter((fault) => !fatal.includes(fault));
  if (warnings.length) warn(faultTexts(warnings, root).join('\n\n'));
  if (!fatal.length) return;
  const note = fatal.some((fault) => fault.severity === 'warning') ? STRICT : '';
  // The fault is in the user's source, so our own call stack would only bury the message.
  throw Object.assign(new Error(summary(fatal, root) + note), { stack: '' });
}

function frame(lines: string[], { line, column }: Place): string {
  const gutter = String(line + 1).length;
  // Minified HTML is one long line.
  const from = column > FRAME_WIDTH ? column - FRAME_WIDTH / 2 : 0;
  const rows: string[] = [];
  for (let number = Math.max(1, line - 2); number <= Math.min(lines.length, line + 1); number++) {
    const text = lines[number - 1]!.slice(from, from + FRAME_WIDTH);
    rows.push(`${number === line ? '>' : ' '} ${String(number).padStart(gutter)} | ${text}`.trimEnd());
    if (number !== line) continue;
    const indent = text
      .slice(0, column - 1 - from)
      .replace(/[\p{sc=Hangul}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu, '  ')
      .replace(/[^\t]/g, ' ');
    rows.push(`  ${' '.repeat(gutter)} | ${indent}^`);
  }
  return rows.join('\n');
}

function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}
