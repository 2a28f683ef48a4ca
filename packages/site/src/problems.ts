import { existsSync, readFileSync } from 'node:fs';
import { fromRoot } from './paths.js';

/** A position in a file. `file` is absolute, with forward slashes; `line` and `column` start at 1. */
export interface Place {
  file: string;
  line: number;
  column: number;
}

/** A mistake in the user's source. Its message names the tool, the value, the cause and the fix. */
export interface Problem extends Place {
  severity: 'error' | 'warning';
  message: string;
}

/**
 * A problem as it is shown to the user. One that concerns the whole site has no place. `source` is the text
 * that the line and column count in, for a page that a plugin changed after it was read from disk.
 */
export type ReportedProblem = (Problem | Pick<Problem, 'severity' | 'message'>) & { source?: string };

const FRAME_WIDTH = 120;
const STRICT_NOTE = '\n\nWarnings fail the build too, because the option "strict" is on.';

export function placeText({ file, line, column }: Place, root: string): string {
  return `${fromRoot(file, root)}:${line}:${column}`;
}

/** Formats each problem with its place and a code frame, as text that is safe to print in a terminal. */
export function problemTexts(problems: ReportedProblem[], root: string): string[] {
  const files = new Map<string, string[]>();
  return problems.map((problem) => {
    if (!('file' in problem)) return withoutControlCharacters(problem.message);
    if (!files.has(problem.file)) {
      const text = problem.source ?? (existsSync(problem.file) ? readFileSync(problem.file, 'utf8') : '');
      files.set(problem.file, text.replace(/^\uFEFF/, '').split(/\r\n?|\n/));
    }
    return withoutControlCharacters(
      `${placeText(problem, root)}  ${problem.message}\n${codeFrame(files.get(problem.file)!, problem)}`,
    );
  });
}

/** Formats all the problems as one message that starts with their count. */
export function summarizeProblems(problems: ReportedProblem[], root: string): string {
  const count = problems.length === 1 ? '1 problem' : `${problems.length} problems`;
  return [`Menupan found ${count}.`, ...problemTexts(problems, root)].join('\n\n');
}

/** Passes the warnings to `warn`, and throws the rest as one error. Under `strict`, warnings count as errors. */
export function reportProblems(
  problems: ReportedProblem[],
  root: string,
  strict: boolean,
  warn: (text: string) => void,
): void {
  const fatal = problems.filter((problem) => strict || problem.severity === 'error');
  const warnings = problems.filter((problem) => !fatal.includes(problem));
  if (warnings.length) warn(problemTexts(warnings, root).join('\n\n'));
  if (!fatal.length) return;
  const note = fatal.some((problem) => problem.severity === 'warning') ? STRICT_NOTE : '';
  // The mistake is in the user's source, so our own call stack would only bury the message.
  throw Object.assign(new Error(summarizeProblems(fatal, root) + note), { stack: '' });
}

/** Quotes the lines around a place, with a caret under its column. */
function codeFrame(lines: string[], { line, column }: Place): string {
  const gutter = String(line + 1).length;
  // Minified HTML is one long line, so only the part around the column is shown.
  const from = column > FRAME_WIDTH ? column - FRAME_WIDTH / 2 : 0;
  const rows: string[] = [];
  for (let number = Math.max(1, line - 2); number <= Math.min(lines.length, line + 1); number++) {
    const text = lines[number - 1]!.slice(from, from + FRAME_WIDTH);
    rows.push(`${number === line ? '>' : ' '} ${String(number).padStart(gutter)} | ${text}`.trimEnd());
    if (number !== line) continue;
    // Korean, Chinese and Japanese characters are two columns wide in a terminal.
    const indent = text
      .slice(0, column - 1 - from)
      .replace(/[\p{sc=Hangul}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu, '  ')
      .replace(/[^\t]/g, ' ');
    rows.push(`  ${' '.repeat(gutter)} | ${indent}^`);
  }
  return rows.join('\n');
}

/** A message quotes the user's files, in which an escape sequence could otherwise control the terminal. */
function withoutControlCharacters(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}
