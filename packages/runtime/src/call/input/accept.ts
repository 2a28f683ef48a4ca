import { NO_INPUT } from '../../descriptor.js';
import { safeNames, withSafeNames } from '../../property-names.js';
import type { Tool } from '../../tool.js';
import type { Input, JsonSchema } from '../../types.js';
import { conform } from './conform.js';
import { invalidInput } from './invalid-input.js';
import { SHAPE_ONLY, type Validator } from './keywords.js';
import type { Compiled } from './validator.js';

interface Contract {
  schema: JsonSchema;
  authorNames: Map<string, string>;
  compiled?: Compiled;
}

const contracts = new WeakMap<JsonSchema, Contract>();

/** Normalises and validates an agent's input, and returns it under the author's own property names. */
export function acceptInput(tool: Tool, given: unknown, validator: Validator): Input {
  const declared = tool.inputSchema ?? NO_INPUT;
  const contract = contractOf(declared);
  const { schema, keywords } = (contract.compiled ??= validator.compile(
    contract.schema,
    safeNames(declared),
  ));
  const { value, issues } = conform(given, schema, keywords, !tool.isForm);
  if (issues.length) throw invalidInput(issues);
  return underAuthorNames(value as Input, contract);
}

/** The same for a form, which checks its own constraints. Undefined if the validator has issues to list. */
export function acceptFormInput(tool: Tool, given: unknown): Input | undefined {
  const contract = contractOf(tool.inputSchema ?? NO_INPUT);
  const closed = { type: 'object', additionalProperties: false, ...contract.schema };
  const { value, issues } = conform(given, closed, SHAPE_ONLY, false);
  return issues.length ? undefined : underAuthorNames(value as Input, contract);
}

function underAuthorNames(input: Input, { authorNames }: Contract): Input {
  return Object.fromEntries(
    Object.entries(input).map(([name, value]) => [authorNames.get(name) ?? name, value]),
  );
}

function contractOf(declared: JsonSchema): Contract {
  let contract = contracts.get(declared);
  if (!contract) {
    const schema = withSafeNames(declared);
    contract = { schema, authorNames: new Map([...safeNames(declared)].map(([name, safe]) => [safe, name])) };
    contracts.set(declared, contract);
  }
  return contract;
}
