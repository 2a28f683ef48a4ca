import { SAFE_NAME } from '../property-names.js';
import type { JsonSchema } from '../types.js';
import { branchesOf, entriesOf, nodesOf, type WalkedSchema } from './schema-walk.js';
import { asksForSecret } from './secret-parameters.js';
import type { ReportFinding, Subject } from './rule.js';
import { characterCount } from './words.js';

const DESCRIPTION_BUDGET = 150;
/** A form's schema ends a description with the labels of its choices, which the author cannot shorten. */
const OPTION_LABELS = /(?:^|\s)(?:Options|Suggestions): ".*/s;
const TYPING_KEYWORDS = ['type', 'enum', 'const', '$ref', 'anyOf', 'oneOf', 'allOf', 'properties', 'items'];

export function checkParameters({ tool }: Subject, report: ReportFinding): void {
  for (const name of tool.unfillable ?? []) {
    report(
      'unfillable-field',
      `The form requires "${name}", which an agent cannot fill in, so each call waits for the person.`,
      'Make it a field that agents may fill, or give it a value. If it is meant for the person, turn this check off.',
    );
  }
  const root = tool.inputSchema;
  if (!root) return;
  const nodes = nodesOf(root);
  for (const [name, schema] of entriesOf(root.properties)) {
    if (isDescribed(schema, root)) continue;
    report(
      'undescribed-parameter',
      `The parameter "${name}" has no description.`,
      'Say what it holds and where an agent gets it: in a @param line, a label or a description attribute.',
    );
  }
  for (const node of nodes) if (node.property !== undefined) checkParameter(node, report);
  for (const [fault, fix] of refusals(root, nodes)) report('refused-schema', fault, fix);
}

function checkParameter({ schema, path, property }: WalkedSchema, report: ReportFinding): void {
  if (!TYPING_KEYWORDS.some((keyword) => keyword in schema)) {
    report(
      'untyped-parameter',
      `The parameter "${path}" takes any value, so an agent must guess its shape.`,
      'Give it a type instead of any or unknown.',
    );
  }
  const description = textOf(schema.description).replace(OPTION_LABELS, '');
  if (description.length > DESCRIPTION_BUDGET && characterCount(description) > DESCRIPTION_BUDGET) {
    report(
      'long-parameter-description',
      `The description of "${path}" has ${characterCount(description)} characters; Chrome advises at most ${DESCRIPTION_BUDGET}.`,
      'Shorten it, and state limits with keywords such as enum, format and maximum.',
    );
  }
  if (asksForSecret(property!, description || textOf(schema.title), schema)) {
    report(
      'secret-parameter',
      `The parameter "${path}" asks for a secret, which would pass through the agent and its logs.`,
      'Remove it, and let the person type it into the page.',
    );
  }
}

const mayBeArray = ({ type }: JsonSchema): boolean =>
  Array.isArray(type) ? type.includes('array') : type === 'array';

const textOf = (value: unknown): string => (typeof value === 'string' ? value.trim() : '');

const isWord = (choice: unknown): boolean => choice === null || /\p{L}/u.test(textOf(choice));

/** Whether a parameter or its parts have a description. `depth` ends the search in a recursive type. */
function isDescribed(schema: JsonSchema, root: JsonSchema, depth = 3): boolean {
  // A renamed property carries its original name in brackets, which explains nothing.
  if (textOf(schema.description).replace(/^\([!-~]+\)$/, '') || textOf(schema.title)) return true;
  // `size: 'small' | 'large'` explains itself, and `1 | 2` does not.
  if (Array.isArray(schema.enum) && schema.enum.length && schema.enum.every(isWord)) return true;
  if (!depth) return false;
  const described = (part?: JsonSchema): boolean => Boolean(part && isDescribed(part, root, depth - 1));
  const definition = root.$defs?.[textOf(schema.$ref).replace('#/$defs/', '')];
  const properties = entriesOf(schema.properties).map(([, property]) => property);
  return (
    [definition, schema.items, ...branchesOf(schema)].some(described) ||
    (properties.length > 0 && properties.every(described))
  );
}

function* refusals(root: JsonSchema, nodes: WalkedSchema[]): Generator<[fault: string, fix: string]> {
  if (branchesOf(root).length) {
    yield [
      'The input schema is a union at its root, which model APIs refuse.',
      'Make it one object with optional properties, or split the tool.',
    ];
  } else if (root.type !== 'object' && Object.keys(root).length) {
    yield [
      'The input schema is not of type "object", which model APIs require.',
      'Set type: "object" at its root.',
    ];
  }
  for (const [name] of entriesOf(root.properties)) {
    if (SAFE_NAME.test(name)) continue;
    yield [
      `Model APIs refuse the property name "${name}".`,
      'Use 1 to 64 ASCII letters, digits, "_", "." and "-", or register the tool through Menupan, which renames it.',
    ];
  }
  const pathsWhere = (test: (schema: JsonSchema) => boolean): Set<string> =>
    new Set(nodes.filter((node) => test(node.schema)).map((node) => node.path));
  for (const path of pathsWhere((schema) => !('items' in schema) && mayBeArray(schema))) {
    yield [
      `The array "${path}" has no "items", which model APIs require.`,
      'Add "items" with the type of its elements.',
    ];
  }
  const isNumber = (choice: unknown): boolean => typeof choice === 'number';
  for (const path of pathsWhere((schema) => Array.isArray(schema.enum) && schema.enum.some(isNumber))) {
    yield [
      `"${path}" has numbers in its "enum", which Gemini refuses.`,
      'Make the choices text, or take a number with "minimum" and "maximum".',
    ];
  }
  for (const path of pathsWhere((schema) => 'const' in schema)) {
    yield [`"${path}" uses "const", which Gemini refuses.`, 'Use "enum" instead.'];
  }
}
