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
