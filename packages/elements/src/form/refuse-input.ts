import { invalidInput } from '../../../runtime/src/call/input/invalid-input.js';
import { safeNames } from '../../../runtime/src/property-names.js';
import type { ToolError } from '../../../runtime/src/tool-error.js';
import type { Issue, JsonSchema } from '../../../runtime/src/types.js';

/** `invalid_input` with the first issue of each property, under the name that the agent knows it by. */
export function refuseInput(issues: Issue[], schema: JsonSchema = {}): ToolError {
  const renamed = safeNames(schema);
  const byPath = new Map(
    issues.toReversed().map(({ path, message }) => [renamed.get(path) ?? path, message]),
  );
  return invalidInput([...byPath].map(([path, message]) => ({ path, message })).reverse());
}
