import type { WebMCP } from 'webmcp-types';
import { announceTools, findHost, lateHost, whenHost } from './host.js';
import type { Choices } from './definition/choices.js';
import type { StandardSchema } from './standard/standard-schema.js';
import type { ToolAnnotations, ToolContext } from './types.js';

/** What a library's schema gives, or what a literal schema describes as the standard's own types infer it. */
type InputOf<Schema extends object> =
  Schema extends StandardSchema<infer Output>
    ? Output
    : Parameters<WebMCP.ModelContextToolFromSchema<Schema>['execute']>[0];

/** The standard descriptor, plus consent and a deadline. */
export interface ToolDefinition<Schema extends object = object> {
  name: string;
  title?: string;
  description: string;
  /** JSON Schema, or a schema of zod, valibot, ArkType or another Standard Schema library. */
  inputSchema?: Schema;
  /** Describes what `execute` returns. Agents see it as the `result` of the reply. */
  outputSchema?: object;
  annotations?: ToolAnnotations;
  /** Ask the person first. Text is the question, with `{field}` placeholders. */
  confirm?: boolean | string;
  /** Seconds that `execute` may take; 120 by default. */
  timeout?: number;
  exposedTo?: string[];
  execute(input: InputOf<Schema>, context: ToolContext): unknown;
}

export interface RegisterOptions {
  /** Aborting it withdraws the tool. */
  signal?: AbortSignal;
  /** Narrows parameters to these values, such as `{ city: ['Seoul', 'Busan'] }`. */
  choices?: Choices;
  /** The other origins that may call the tool. It is passed on to the browser. */
  exposedTo?: string[];
}

/** A function tagged `@tool` and `@conditional`. */
export type TypedFunction = (...parameters: never[]) => unknown;

/** An object whose methods are tagged `@tool`. A definition with a fault must not pass for one. */
type InstanceWithTools<Target> = Target extends { name: string; description: string } ? never : Target;

type Registrar = typeof import('./registrar.js');

let loading: Promise<Registrar> | undefined;
let registrar: Registrar | undefined;

/**
 * Offers a tool to agents, and resolves with whether it is registered. Without WebMCP it resolves with
 * false, and registers the tool should WebMCP appear later.
 * It never rejects, so the page works the same in every browser: a refusal is explained on the console.
 */
export function register<const Schema extends object = object>(
  tool: ToolDefinition<Schema> | TypedFunction,
  options?: RegisterOptions,
): Promise<boolean>;
/** Offers the methods of `instance` that are tagged `@tool`, and resolves with whether any is registered. */
export function register<Target extends object>(
  instance: InstanceWithTools<Target>,
  options?: RegisterOptions,
): Promise<boolean>;
export async function register(tool: object, options: RegisterOptions = {}): Promise<boolean> {
  try {
    // Once loaded it runs at once, so that an abort just before it joins the same batch of changes.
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
