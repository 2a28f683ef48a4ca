import type { WebMCP } from 'webmcp-types';
import { whenHost } from './host.js';
import type { ToolAnnotations, ToolContext } from './types.js';

/** The input that a literal schema describes, as the standard's own types infer it. */
type InputOf<Schema extends object> = Parameters<WebMCP.ModelContextToolFromSchema<Schema>['execute']>[0];

/** The standard descriptor, plus consent and a deadline. */
export interface ToolDefinition<Schema extends object = object> {
  name: string;
  title?: string;
  description: string;
  inputSchema?: Schema;
  outputSchema?: object;
  annotations?: ToolAnnotations;
  /** Ask the person first. Text is the question, with `{field}` placeholders. */
  confirm?: boolean | string;
  /** Seconds that `execute` may take; 120 by default. */
  timeout?: number;
  execute(input: InputOf<Schema>, context: ToolContext): unknown;
}

export interface RegisterOptions {
  /** Aborting it withdraws the tool. */
  signal?: AbortSignal;
}

/** A function tagged `@tool` and `@conditional`. */
export type TypedFunction = (...parameters: never[]) => unknown;

type Registrar = typeof import('./registrar.js');

let loading: Promise<Registrar> | undefined;
let registrar: Registrar | undefined;

/**
 * Offers a tool to agents, and resolves with whether it is registered. Without WebMCP it does nothing.
 * It never rejects, so the page works the same in every browser: a refusal is explained on the console.
 */
export async function register<const Schema extends object = object>(
  tool: ToolDefinition<Schema> | TypedFunction,
  options: RegisterOptions = {},
): Promise<boolean> {
  try {
    // Once loaded it runs at once, so that an abort just before it joins the same batch of changes.
    if (!registrar) {
      if (!(await whenHost())) return false;
      registrar = await (loading ??= import('./registrar.js'));
    }
    return await registrar.registerDefinition(tool as ToolDefinition | TypedFunction, options.signal);
  } catch (error) {
    loading = undefined;
    console.error(`Menupan: tool "${tool?.name}" is not registered:`, error);
    return false;
  }
}
