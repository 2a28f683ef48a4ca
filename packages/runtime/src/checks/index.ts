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
  /** The place of a finding whose tool has none, or that concerns all the tools. */
  place?: string;
}

/**
 * What will make agents miss or misuse these tools, in the order of the tools.
 * They are taken to be on one page, unless they have `pages`.
 */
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
