import type { Finding } from '../../runtime/src/checks/index.js';
import { count, oneLine } from './text.js';

/**
 * Splits one of Menupan's error messages into its first sentence, which is the fault, and the rest, which is
 * the fix.
 */
export function splitAdvice(text: string): Pick<Finding, 'message' | 'fix'> {
  const [, message = text, fix = "Correct the tool's markup or code."] =
    /^(.*?\.)\s+([A-Z].*)$/s.exec(text) ?? [];
  return { message, fix };
}

export function formatFindings(findings: Finding[]): string {
  const blocks = findings.map(({ code, tool, place, message, fix }) =>
    [
      `${oneLine([place, tool].filter(Boolean).join(' '))}  [${code}]`,
      `  ${oneLine(message)}`,
      `  Fix: ${oneLine(fix)}`,
    ].join('\n'),
  );
  return [...blocks, findings.length ? count(findings.length, 'finding') : 'No findings'].join('\n\n');
}
