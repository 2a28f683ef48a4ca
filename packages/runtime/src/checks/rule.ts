import type { Descriptor } from '../types.js';
import type { RuleCode } from './codes.js';

/** A tool as agents see it, with what only its author knows. */
export interface CheckedTool extends Descriptor {
  /** The tool gets the person's consent, through a dialog or by having them submit the form. */
  confirm?: boolean | string;
  /** The required fields of a form that only the person can fill in. */
  unfillable?: readonly string[];
  place?: string;
  /** The pages that offer the tool. Without this, it is on every page. */
  pages?: readonly string[];
}

/** The tool that a rule checks, with its name and description already split into words. */
export interface Subject {
  tool: CheckedTool;
  nameWords: string[];
  descriptionWords: string[];
}

export type ReportFinding = (code: RuleCode, message: string, fix: string) => void;

/** Something that will make agents miss or misuse a tool. */
export interface Finding {
  /** The rule, in kebab-case. It is also the name that turns the rule off. */
  code: string;
  tool?: string;
  /** `file:line:column`, a URL or an element. */
  place?: string;
  message: string;
  fix: string;
}
