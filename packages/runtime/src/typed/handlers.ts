import type { Handler, Tool } from '../tool.js';
import { bindArguments, type Binding } from './binding.js';
import { FUNCTIONS, type Globals } from './keys.js';
import { trimResult } from './result/trim.js';

/** Loads one source file's tools, each under its position in that file. */
type LoadFile = () => Promise<{ default: (() => unknown)[] }>;

/** Where a tool's function is, as indexes into the files and into that file's tools, and how to call it. */
export type HandlerEntry = [name: string, file: number, position: number, binding: Binding];

/** Gives the handler of any of these tools, loading no file but its own. */
export function createHandlers(files: LoadFile[], entries: HandlerEntry[]): (tool: Tool) => Promise<Handler> {
  const byName = new Map(entries.map((entry) => [entry[0], entry]));
  return async (tool) => {
    const [, file, position, binding] = byName.get(tool.name)!;
    // After a hot update the dev server serves a module under a new URL, and importing that would run it twice.
    const newest = (): (() => unknown) | undefined => (globalThis as Globals)[FUNCTIONS]?.get(tool.name);
    const first = newest() ?? (await files[file]!()).default[position]!;
    return (input, call) => {
      const fn = (newest() ?? first)() as (...values: unknown[]) => unknown;
      const values = bindArguments(binding, tool.inputSchema!, input, call.context);
      const trim = (result: unknown): unknown =>
        binding.result ? trimResult(result, binding.result) : result;
      return { run: async () => trim(await fn(...values)) };
    };
  };
}
