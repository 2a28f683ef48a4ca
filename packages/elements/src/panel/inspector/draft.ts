import type { Input, JsonSchema } from '../../../../runtime/src/types.js';
import { choicesOf } from './example.js';

/** The input of one tool while it is being written, as fields and as JSON, which follow each other. */
export class Draft {
  json: string;
  /** Why `json` cannot be sent. */
  fault?: string;
  isEdited = false;
  #input: Input;
  /** Each field's text is kept as it was typed, so that "1." is not rewritten under the cursor. */
  readonly #typed = new Map<string, string>();

  constructor(input: Input) {
    this.#input = input;
    this.json = JSON.stringify(this.#input, null, 2);
  }

  get input(): Input {
    return this.#input;
  }

  text(name: string, schema: JsonSchema): string {
    const value = Object.hasOwn(this.#input, name) ? this.#input[name] : undefined;
    return this.#typed.get(name) ?? (value === undefined ? '' : toText(value, schema));
  }

  /** An empty field is left out. A value that is not JSON is sent as text, so that the tool's own check answers it. */
  setField(name: string, text: string, schema: JsonSchema): void {
    this.isEdited = true;
    this.#typed.set(name, text);
    this.#input = { ...this.#input, [name]: isText(schema) ? text : parseOrKeep(text) };
    if (!text) delete this.#input[name];
    this.restoreJson();
  }

  /** Writes the JSON anew from the last input that could be sent. */
  restoreJson(): void {
    this.json = JSON.stringify(this.#input, null, 2);
    this.fault = undefined;
  }

  setJson(json: string): void {
    this.isEdited = true;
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
