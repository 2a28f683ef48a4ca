import type { WebMCP } from 'webmcp-types';
import { announceTools, findHost, lateHost, whenHost } from './host.js';
import type { Choices } from './definition/choices.js';
import type { StandardSchema } from './standard/standard-schema.js';
import type { ToolAnnotations, ToolContext } from './types.js';

/** The type of `execute`'s input: the output of a library's schema, or the type inferred from a literal JSON Schema. */
type InputOf<Schema extends object> =
  Schema extends StandardSchema<infer Output>
    ? Output
    : Parameters<WebMCP.ModelContextToolFromSchema<Schema>['execute']>[0];

/** A tool as `register` takes it: the WebMCP descriptor, with options for consent and a deadline. */
export interface ToolDefinition<Schema extends object = object> {
  /** The name that agents call: 1 to 128 ASCII letters, digits, `_`, `.` or `-`, unique on the page. */
  name: string;
  /** A name for people, which the consent dialog and the panel show. */
  title?: string;
  /** Tells agents what the tool does and when to use it. It must not be empty. */
  description: string;
  /** JSON Schema, or a schema of zod, valibot, ArkType or another Standard Schema library. */
  inputSchema?: Schema;
  /** Describes what `execute` returns. Agents see it as the `result` of the reply. */
  outputSchema?: object;
  /** Hints for agents. `readOnlyHint` also lets calls overlap, and `consequentialHint` asks the person every time. */
  annotations?: ToolAnnotations;
  /** Asks the person before each call. A string is the question, and may have `{field}` placeholders. */
  confirm?: boolean | string;
  /** The seconds that `execute` may take before the call fails with `timeout`. The default is 120. */
  timeout?: number;
  /** The other origins that may call the tool. The option of the same name overrides it. */
  exposedTo?: string[];
  /**
   * Runs a call, with validated input and after any consent. Its value, or that of its promise, is the `result` of
   * the reply. Throw a `ToolError` to fail with a code and message of your own.
   */
  execute(input: InputOf<Schema>, context: ToolContext): unknown;
}

/** The second argument of `register`. */
export interface RegisterOptions {
  /** Aborting this signal withdraws the tool. A call that is already running still finishes. */
  signal?: AbortSignal;
  /** Narrows parameters to these values, such as `{ city: ['Seoul', 'Busan'] }`. */
  choices?: Choices;
  /** The other origins that may call the tool. It is passed on to the browser. */
  exposedTo?: string[];
}

/** A function tagged `@tool` and `@conditional`. */
export type TypedFunction = (...parameters: never[]) => unknown;

/** An object whose methods are tagged `@tool`. Definitions are excluded, so that a wrong one is still a type error. */
type InstanceWithTools<Target> = Target extends { name: string; description: string } ? never : Target;

type Registrar = typeof import('./registrar.js');

let loading: Promise<Registrar> | undefined;
let registrar: Registrar | undefined;

/**
 * Offers a tool to agents until `options.signal` aborts. The tool is a definition, or a function tagged `@tool` and
 * `@conditional`.
 *
 * It never rejects, so a page works the same in every browser. If the tool is refused, the console says why. Without
 * WebMCP it resolves with false, and still registers the tool if WebMCP appears later. On a server it does nothing.
 *
 * @returns Whether the tool is registered.
 * @example
 * await register({
 *   name: 'cancel_order',
 *   description: 'Cancel an order that has not shipped.',
 *   inputSchema: { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] },
 *   confirm: 'Cancel order {id}?',
 *   execute: ({ id }) => orders.cancel(id),
 * });
 */
export function register<const Schema extends object = object>(
  tool: ToolDefinition<Schema> | TypedFunction,
  options?: RegisterOptions,
): Promise<boolean>;
/**
 * Offers the methods of `instance` that are tagged `@tool`, until `options.signal` aborts. It never rejects.
 *
 * @returns Whether any of the methods is registered.
 * @example
 * const editing = new AbortController();
 * await register(new Playlist(), { signal: editing.signal });
 * editing.abort(); // Withdraws the playlist's tools.
 */
export function register<Target extends object>(
  instance: InstanceWithTools<Target>,
  options?: RegisterOptions,
): Promise<boolean>;
export async function register(tool: object, options: RegisterOptions = {}): Promise<boolean> {
  try {
    // A loaded registrar runs synchronously, so an abort just before this call joins the same batch of changes.
    const host = findHost() ?? (await whenHost());
    if (!host) {
      if (typeof document !== 'undefined')
        void lateHost(findHost, options.signal).then(() => register(tool, options));
      return false;
    }
    const load = async (): Promise<boolean> =>
      (registrar ??= await (loading ??= import('./registrar.js'))).registerTarget(tool, options);
    const registered = load();
    announceTools(host, registered);
    return await registered;
  } catch (error) {
    loading = undefined;
    console.error(`Menupan: tool "${(tool as ToolDefinition | undefined)?.name}" is not registered:`, error);
    return false;
  }
}
