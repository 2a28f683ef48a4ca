import { invalidInput } from '../call/input/invalid-input.js';
import { isContainer } from '../call/is-container.js';
import type { Parser } from '../typed/binding.js';
import { type Conversions, convertInput, resolvePointer } from '../typed/conversions.js';
import type { Input, Issue, JsonSchema } from '../types.js';
import type { StandardSchema } from './standard-schema.js';

export type LoadedParser = Parser & { schema: StandardSchema };

/**
 * Wraps a value that a library will parse. Parsing waits until every union has picked its branch, so it happens
 * once.
 */
class Unparsed {
  readonly value: unknown;
  readonly parser: LoadedParser;

  constructor(value: unknown, parser: LoadedParser) {
    this.value = value;
    this.parser = parser;
  }
}

/**
 * Has the libraries' schemas parse input that fits `root`, and throws their issues as `invalid_input`. Their
 * defaults are also written into `input`, so that the consent dialog shows them.
 */
export async function parseInput(
  input: Input,
  root: JsonSchema,
  conversions: Conversions | undefined,
  parsers: LoadedParser[],
): Promise<Input> {
  const byPart = new Map(parsers.map((parser) => [resolvePointer(root, parser.pointer), parser]));
  const mark = (value: unknown, part: JsonSchema): unknown => {
    for (const [key, property] of Object.entries(part.properties ?? {})) {
      const parser = byPart.get(property);
      if (parser?.whenAbsent && isPlain(value) && !Object.hasOwn(value, key))
        value[key] = new Unparsed(undefined, parser);
    }
    return byPart.has(part) ? new Unparsed(value, byPart.get(part)!) : value;
  };

  const issues: Issue[] = [];
  /** Parses each wrapped value. `isTaken` means that an enclosing schema will parse the item, so this one must not. */
  const parse = async (item: unknown, path: string[], isTaken = false): Promise<unknown> => {
    if (item instanceof Unparsed) {
      const value = await parse(item.value, path, true);
      if (isTaken) return value;
      const verdict = await item.parser.schema['~standard'].validate(value);
      for (const { message, path: steps = [] } of verdict.issues ?? []) {
        const keys = Array.from(steps, (step) => String(typeof step === 'object' ? step.key : step));
        issues.push({ path: [...path, ...keys].join('.'), message });
      }
      return verdict.issues || item.parser.keepsInput ? value : verdict.value;
    }
    if (!Array.isArray(item) && !isPlain(item)) return item;
    const entries: [string, unknown][] = [];
    for (const [key, child] of Object.entries(item))
      entries.push([key, await parse(child, [...path, key], isTaken)]);
    return Array.isArray(item) ? entries.map(([, child]) => child) : Object.fromEntries(entries);
  };

  const parsed = await parse(mark(convertInput(input, root, conversions, mark), root), []);
  if (issues.length) throw invalidInput(issues);
  showDefaults(input, parsed);
  return parsed as Input;
}

function showDefaults(given: unknown, parsed: unknown): void {
  if (!isContainer(given) || !(Array.isArray(parsed) || isPlain(parsed))) return;
  for (const [key, value] of Object.entries(parsed)) {
    if (Object.hasOwn(given, key)) showDefaults((given as Input)[key], value);
    else if (isPlain(given) && isPlain(parsed) && isShowable(value))
      given[key] = JSON.parse(JSON.stringify(value));
  }
}

/** Whether a value can be shown as a default. A transform may add values that JSON cannot carry. */
function isShowable(value: unknown): boolean {
  if (Array.isArray(value) || isPlain(value)) return Object.values(value).every(isShowable);
  return value === null || value instanceof Date || /^(string|number|boolean)$/.test(typeof value);
}

function isPlain(value: unknown): value is Input {
  return isContainer(value) && Object.getPrototypeOf(value) === Object.prototype;
}
