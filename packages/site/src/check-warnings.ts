import { checkTools } from '../../runtime/src/checks/index.js';
import type { ReportedProblem } from './problems.js';
import type { Survey } from './survey.js';

const NO_TOOLS = `No tool was found. Put @tool in the doc comment of an exported function, or make every function in some files a tool with webmcp({ usecases: 'src/usecase/**' }).
In HTML, wrap a form in <webmcp-tool>. [no-tools]`;

/**
 * Runs the description checks on a surveyed site, and returns their findings as build warnings. A site with
 * no tool gets a warning too, unless it may have tools that the build cannot see.
 */
export function checkWarnings(
  { listings, checked }: Survey,
  disabledChecks: readonly string[],
  mayHaveUnseenTools: boolean,
): ReportedProblem[] {
  const messages = checkTools(checked, { off: disabledChecks }).map(
    ({ place, tool, message, fix, code }) =>
      `${place}  ${tool ? `${tool}: ` : ''}${message} [${code}]\n${fix}`,
  );
  if (!listings.length && !mayHaveUnseenTools && !disabledChecks.includes('no-tools'))
    messages.push(NO_TOOLS);
  return messages.map((message) => ({ severity: 'warning', message }));
}
