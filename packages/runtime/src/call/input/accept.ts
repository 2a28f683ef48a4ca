import { NO_INPUT } from '../../descriptor.js';
import { safeNames, withSafeNames } from '../../property-names.js';
import type { Tool } from '../../tool.js';
import type { Input, JsonSchema } from '../../types.js';
import { conform } from './conform.js';
import { invalidInput } from './invalid-input.js';
import { allKeywords, type Keywords, SHAPE_ONLY, type Validator } from './keywords.js';
import { COMBINATORS } from './schema-nodes.js';

interface Contract {
  schema: JsonSchema;
  authorNames: Map<string, string>;
  keywords?: Keywords;
}

const contracts = new WeakMap<JsonSchema, Contract>();

/** Keywords through which a schema may allow more keys than its `properties` lists. */
const WIDENING = ['additionalProperties', 'unevaluatedProperties', 'if', 'dependentSchemas', ...COMBINATORS];

/** Normalises and validates an agent's input, and returns it under the author's own property names. */
export function acceptInput(tool: Tool, given: unknown, validator: Validator): Input {
  const contract = contractOf(tool.inputSchema ?? NO_INPUT);
  contract.keywords ??= allKeywords(contract.schema, validator);
  const { value, issues } = conform(given, contract.schema, contract.keywords, !tool.isForm);
  if (issues.length) throw invalidInput(issues);
  return underAuthorNames(value as Input, contract);
}

/** The same for a form, which checks its own constraints. Undefined if the validator has issues to list. */
export function acceptFormInput(tool: Tool, given: unknown): Input | undefined {
  const contract = contractOf(tool.inputSchema ?? NO_INPUT);
  const { value, issues } = conform(given, contract.schema, SHAPE_ONLY, false);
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
    // A copy, because the validator annotates the schema that it is given.
    const schema: JsonSchema = { type: 'object', ...JSON.parse(JSON.stringify(withSafeNames(declared))) };
    // A misspelt argument must not quietly give way to a default.
    if (schema.properties && !WIDENING.some((keyword) => keyword in schema))
      schema.additionalProperties = false;
    contract = { schema, authorNames: new Map([...safeNames(declared)].map(([name, safe]) => [safe, name])) };
    contracts.set(declared, contract);
  }
  return contract;
}
