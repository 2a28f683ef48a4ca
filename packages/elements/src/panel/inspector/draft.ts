import type { Input, JsonSchema } from '../../../../runtime/src/types.js';

/** The input of one tool while it is being written, as fields and as JSON, which follow each other. */
export class Draft {
  json: string;
  /** Why `json` cannot be sent. */
  fault?: string;
  #input: Input;
  /** Fields as typed, so that "1." is not rewritten under the cursor. */
  readonly #typed = new Map<string, string>();

  constructor(schema: JsonSchema) {
    this.#input = (exampleOf({ type: 'object', ...schema }) ?? {}) as Input;
    this.json = JSON.stringify(this.#input, null, 2);
  }

  get input(): Input {
    return this.#input;
  }

  text(name: string, schema: JsonSchema): string {
    const value = Object.hasOwn(this.#input, name) ? this.#input[name] : undefined;
    return this.#typed.get(name) ?? (value === undefined ? '' : toText(value, schema));
  }

  /** An empty field is left out. What does not parse goes as text, for the pipeline to judge. */
  setField(name: string, text: string, schema: JsonSchema): void {
    this.#typed.set(name, text);
    this.#input = { ...this.#input, [name]: isText(schema) ? text : parseOrKeep(text) };
    if (!text) delete this.#input[name];
    this.json = JSON.stringify(this.#input, null, 2);
    this.fault = undefined;
  }

  setJson(json: string): void {
    this.json = json;
    try {
      const input: unknown = JSON.parse(json.trim() || '{}');
      if (Object(input) !== input || Array.isArray(input)) throw new TypeError('Write an object, in { }.');
      this.#input = input as Input;
      this.#typed.clear();
      this.fault = undefined;
    } catch (error) {
      this.fault = `This is not a JSON object. ${(error as Error).message}`;
    }
  }
}

/** The values of a closed list, with what each is called. */
export function choicesOf(schema: JsonSchema): { value: unknown; title?: string }[] | undefined {
  const branches = schema.oneOf ?? schema.anyOf;
  if (branches?.every((branch) => 'const' in branch || branch.enum)) {
    return branches.flatMap((branch) =>
      (branch.enum ?? [branch.const]).map((value) => ({ value, title: branch.title })),
    );
  }
  return (schema.enum ?? (schema.type === 'boolean' ? [true, false] : undefined))?.map((value) => ({
    value,
  }));
}

export function isText(schema: JsonSchema): boolean {
  const types = [schema.type].flat().filter((type) => type !== 'null');
  return types.length === 1 && types[0] === 'string' && !choicesOf(schema);
}

export function toText(value: unknown, schema: JsonSchema): string {
  return isText(schema) && typeof value === 'string' ? value : JSON.stringify(value);
}

function parseOrKeep(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** A first guess at a value, from what the schema itself says, so that the first call has a chance. */
function exampleOf(schema: JsonSchema): unknown {
  const given =
    schema.default ?? (schema.examples as unknown[] | undefined)?.[0] ?? choicesOf(schema)?.[0]?.value;
  if (given !== undefined) return given;
  const now = new Date().toISOString();
  if (schema.format === 'date') return now.slice(0, 10);
  if (schema.format === 'date-time') return now;
  if (schema.type === 'number' || schema.type === 'integer') return schema.minimum ?? 1;
  if (schema.type === 'array') return [exampleOf(schema.items ?? {})].filter((item) => item !== undefined);
  if (schema.type === 'object') {
    const examples = schema.required?.map((name) => [name, exampleOf(schema.properties?.[name] ?? {})]) ?? [];
    return Object.fromEntries(examples.filter(([, value]) => value !== undefined));
  }
  return schema.description?.match(
    /(?:such as|e\.g\.|for example|예:),? ["“'`]?([\p{L}\d-]*[A-Z\d][\p{L}\d-]*)/u,
  )?.[1];
}
