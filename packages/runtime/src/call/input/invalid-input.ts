import { ToolError } from '../../tool-error.js';
import type { Issue } from '../../types.js';

export const MAX_ISSUES = 100;

export function invalidInput(issues: Issue[]): ToolError {
  const more = issues.length > MAX_ISSUES ? ` Only the first ${MAX_ISSUES} are listed.` : '';
  return new ToolError(`Invalid input. Nothing ran. Fix these fields and call again.${more}`, {
    code: 'invalid_input',
    issues: issues.slice(0, MAX_ISSUES),
  });
}
