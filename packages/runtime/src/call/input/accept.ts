import { NO_INPUT } from '../../descriptor.js';
import { safeNames, withSafeNames } from '../../property-names.js';
import { ToolError } from '../../tool-error.js';
import type { Tool } from '../../tool.js';
import type { Input, Issue, JsonSchema } from '../../types.js';
import { conform, MAX_ISSUES } from './conform.js';
import { Keywords } from './keywords.js';
import { COMBINATORS } from './schema-nodes.js';

interface Contract {
  schema: JsonSchema;
  keywords: Keywords;
  authorNames: Map<string, string>;
}

const contracts = new WeakMap<JsonSchema, Contract>();

/** Keywords through which a schema may allow more keys than its `properties` lists. */
const WIDENING = ['additionalProperties', 'unevaluatedProperties', 'if', 'dependentSchemas', ...COMBINATORS];

/** Normalises and validates an agent's input, and returns it under the author's own property names. */
export function acceptInput(tool: Tool, given: unknown): Input {
  const { schema, keywords, authorNames } = contractOf(tool.inputSchema ?? NO_INPUT);
  const { value, issues } = conform(given, schema, keywords, !tool.ownDefaults);
  if (issues.length) throw invalidInput(issues);
  return Object.fromEntries(
    Object.entries(value as Input).map(([name, item]) => [authorNames.get(name) ?? name, item]),
  );
}

/** The `invalid_input` error for these issues. */
export function invalidInput(issues: Issue[]): ToolError {
  const listed = issues.slice(0, MAX_ISSUES);
  const more = issues.length > MAX_ISSUES ? ` Only the first ${MAX_ISSUES} are listed.` : '';
  return new ToolError(
    `The input is not valid. Nothing ran. Mend each of the issues and call again.${more}`,
    {
      code: 'invalid_input',
      issues: listed,
    },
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
    const authorNames = new Map([...safeNames(declared)].map(([name, safe]) => [safe, name]));
    contract = { schema, keywords: new Keywords(schema), authorNames };
    contracts.set(declared, contract);
  }
  return contract;
}
