import type { Finding } from '../../runtime/src/checks/index.js';
import { count, oneLine } from './terminal.js';

/** Menupan's own error messages give the fault in their first sentence, and then the fix. */
export function splitAdvice(text: string): Pick<Finding, 'message' | 'fix'> {
  const [, message = text, fix = 'Correct the declaration.'] = /^(.*?\.)\s+([A-Z].*)$/s.exec(text) ?? [];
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
