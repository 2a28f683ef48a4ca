import { checkConsent } from './consent.js';
import type { CheckedTool, Finding, ReportFinding } from './rule.js';
import { checkPageLimits } from './page-limits.js';
import { checkParameters } from './parameters.js';
import { similarityRule } from './similar.js';
import { checkDescription, checkName } from './name-and-description.js';
import { wordsOf } from './words.js';

export { RULE_CODES, type RuleCode } from './codes.js';
export type { CheckedTool, Finding };

export interface CheckOptions {
  /** Codes of the rules to leave out. */
  off?: readonly string[];
  /** The place to report for a tool that has no place, and for findings about all the tools. */
  place?: string;
}

/** Finds what would make agents miss or misuse these tools. Tools without `pages` are taken to be on every page. */
export function checkTools(tools: readonly CheckedTool[], { off = [], place }: CheckOptions = {}): Finding[] {
  const findings: Finding[] = [];
  const rules = [checkName, checkDescription, checkParameters, checkConsent, similarityRule()];
  for (const tool of tools) {
    const subject = { tool, nameWords: wordsOf(tool.name), descriptionWords: wordsOf(tool.description) };
    const report: ReportFinding = (code, message, fix) => {
      findings.push({ code, tool: tool.name, place: tool.place ?? place, message, fix });
    };
    for (const rule of rules) rule(subject, report);
  }
  return [...findings, ...checkPageLimits(tools, place ?? 'every page')].filter(
    ({ code }) => !off.includes(code),
  );
}
