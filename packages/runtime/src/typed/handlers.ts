import type { Call, Plan, Tool } from '../tool.js';
import type { Input, JsonSchema } from '../types.js';
import { arrangeArguments, bindArguments, type ArgumentBinding } from './binding.js';
import type { Conversions } from './conversions.js';
import { FUNCTIONS, type Globals } from './keys.js';
import { trimResult } from './result/trim.js';

/** `instance` is what `register` was given, which a method of a class's instances is called on. */
export type TypedHandler = (input: Input, call: Call, instance?: object) => Plan | Promise<Plan>;

/** What a few tools need of the project besides their function. */
export interface Helpers {
  /** Gives the object that the function needs as `this`. */
  receiver?(): unknown;
  /** Has the project's Standard Schemas parse the input. */
  parse?(input: Input, schema: JsonSchema, conversions?: Conversions): Promise<Input>;
}

/** Loads one source file's tools, each under its position in that file. */
type LoadFile = () => Promise<{ default: (() => unknown)[] }>;

export interface HandlerEntry {
  name: string;
  /** Indexes into the files, and into that file's tools. A method of a class's instances needs no file. */
  at?: [file: number, position: number];
  method?: string;
  /** An index into the loaders of helpers. */
  helpers?: number;
  binding: ArgumentBinding;
}

type Callable = (...values: unknown[]) => unknown;

/** Gives the handler of any of these tools, loading no file but its own. */
export function createHandlers(
  files: LoadFile[],
  helperLoaders: (() => Promise<Helpers>)[],
  entries: HandlerEntry[],
): (tool: Tool) => Promise<TypedHandler> {
  const byName = new Map(entries.map((entry) => [entry.name, entry]));
  return async ({ name, inputSchema, checkedSchema: schema = inputSchema! }) => {
    const { at, method, helpers, binding } = byName.get(name)!;
    // After a hot update the dev server serves a module under a new URL, and importing that would run it twice.
    const newest = (): (() => unknown) | undefined => (globalThis as Globals)[FUNCTIONS]?.get(name)?.get;
    const [first, { receiver, parse }] = await Promise.all([
      at && (newest() ?? files[at[0]]!().then((file) => file.default[at[1]]!)),
      helpers === undefined ? ({} as Helpers) : helperLoaders[helpers]!(),
    ]);

    return async (input, { context }, instance) => {
      const values = parse
        ? arrangeArguments(binding, input, await parse(input, schema, binding.conversions), context)
        : bindArguments(binding, schema, input, context);
      const run = async (): Promise<unknown> => {
        const target = first ? (newest() ?? first)() : instance;
        const result = await (method
          ? (target as Record<string, Callable>)[method]!(...values)
          : (target as Callable).apply(receiver?.(), values));
        return binding.result ? trimResult(result, binding.result) : result;
      };
      return { run };
    };
  };
}
