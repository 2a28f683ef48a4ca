import type { JsonSchema } from '../../types.js';
import { expectation, preview } from './messages.js';
import { canonical, type Fit, refused } from './fit.js';
import { isIntendedBranch, type Keywords } from './schema-nodes.js';

/** Picks a union's result: the one branch that fits, or else the issues of the branch that the value was meant for. */
export function chooseBranch(
  value: unknown,
  branches: JsonSchema[],
  outcomes: Fit[],
  keywords: Keywords,
): Fit {
  const fitting = outcomes.filter(({ issues }) => !issues.length);
  const exact = fitting.filter(({ wasCoerced }) => !wasCoerced);
  if (exact.length === 1) return exact[0]!;
  if (!exact.length && new Set(fitting.map((outcome) => canonical(outcome.value))).size === 1)
    return fitting[0]!;

  const targets = branches.map((branch) => (branch.$ref ? keywords.follow(branch) : branch));
  const meant = outcomes.filter((_, index) => isIntendedBranch(value, targets[index]!));
  if (!fitting.length && meant.length === 1) return meant[0]!;
  const choices = expectation({ anyOf: targets as JsonSchema[] });
  return refused(
    value,
    fitting.length
      ? `This fits more than one of: ${choices}.`
      : `Expected ${choices}, but got ${preview(value)}.`,
  );
}
