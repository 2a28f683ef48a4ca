import type { Call, Plan, Tool } from '../tool.js';
import type { Input, JsonSchema } from '../types.js';
import { type ArgumentBinding, arrangeArguments, bindArguments } from './binding.js';
import type { Conversions } from './conversions.js';
import { FUNCTIONS, type Globals } from './keys.js';
import { trimResult } from './result/trim.js';

/** A typed tool's handler. For a method of a class, `instance` is the object that was passed to `register`. */
export type TypedHandler = (input: Input, call: Call, instance?: object) => Plan | Promise<Plan>;

/** The extra code from the project that some tools need besides their function. */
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
  /** The index of the tool's file, and its position in that file. A method of a class has neither. */
  at?: [file: number, position: number];
  method?: string;
  /** An index into the loaders of helpers. */
  helpers?: number;
  binding: ArgumentBinding;
}

type Callable = (...values: unknown[]) => unknown;

/** Returns a function that loads the handler of any one of these tools, and imports only that tool's file. */
export function createHandlers(
  files: LoadFile[],
  helperLoaders: (() => Promise<Helpers>)[],
  entries: HandlerEntry[],
): (tool: Tool) => Promise<TypedHandler> {
  const byName = new Map(entries.map((entry) => [entry.name, entry]));
  return async ({ name, inputSchema, checkedSchema: schema = inputSchema! }) => {
    const { at, method, helpers, binding } = byName.get(name)!;
    // A module that has already run is preferred. After a hot update its URL differs, so importing would run it twice.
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
