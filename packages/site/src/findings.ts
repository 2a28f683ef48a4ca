import { checkTools } from '../../runtime/src/checks/index.js';
import type { ReportedProblem } from './faults.js';
import type { Survey } from './survey.js';

const NO_TOOLS = `No tool was found. Put @tool in the doc comment of an exported function, or name files of them with webmcp({ usecases: 'src/usecase/**' }).
In HTML, wrap a form in <webmcp-tool>. [no-tools]`;

/** What the checks find in a surveyed site, as a build's warnings. `mayHaveMore`: not every tool was in sight. */
export function findingsOf(
  { listings, checked }: Survey,
  off: readonly string[],
  mayHaveMore: boolean,
): ReportedProblem[] {
  const messages = checkTools(checked, { off }).map(
    ({ place, tool, message, fix, code }) =>
      `${place}  ${tool ? `${tool}: ` : ''}${message} [${code}]\n${fix}`,
  );
  if (!listings.length && !mayHaveMore && !off.includes('no-tools')) messages.push(NO_TOOLS);
  return messages.map((message) => ({ severity: 'warning', message }));
}
