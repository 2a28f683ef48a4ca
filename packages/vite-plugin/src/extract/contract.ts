// These types are all that the rest of the plugin needs to know about `extract`, which turns source files
// into tools.
import type { ArgumentBinding, Parser } from '../../../runtime/src/typed/binding.js';
import type { JsonSchema } from '../../../runtime/src/types.js';
import type { Place, Problem } from '../../../site/src/problems.js';
import type { SurveyedTool } from '../../../site/src/pages.js';

export type { Place, Problem };

/** A value of the project that generated code imports. */
export interface ImportableValue {
  file: string;
  exportName: string;
  /** The properties that lead from that export to the value. */
  path: string[];
  /** If the file does not export the value, this is the statement that the plugin adds to it. */
  exportStatement?: string;
}

/** A part of a tool's input that is typed from a Standard Schema. Its place is where the type names the schema. */
export interface SchemaUse extends Place, Parser {
  /** The schema's name as the type spells it, for messages. */
  name: string;
  schema: ImportableValue;
}

/** An exported function, or a method, that is a tool. Its place is the declaration, never a barrel. */
export interface TypedTool extends SurveyedTool {
  inputSchema: JsonSchema;
  /**
   * For a tool with a Standard Schema, the runtime checks only this schema of the types, and the library
   * checks the rest.
   */
  checkedSchema?: JsonSchema;
  /** The name under which `file` exports the function, or a method's object or class. It may be `default`. */
  exportName: string;
  method?: string;
  /** The `store` of `export const add = store.add`, which the function needs as `this`. */
  receiver?: ImportableValue;
  schemas?: SchemaUse[];
  binding: ArgumentBinding;
}

export interface ToolFile {
  file: string;
  /**
   * Whether the `usecases` option matches the file. Every function that it exports is then a tool, unless it
   * is internal.
   */
  usecase: boolean;
}

export interface ExtractorOptions {
  root: string;
  /** The absolute path from the `tsconfig` option. Without it, each file uses its nearest tsconfig. */
  tsconfig?: string;
  /** Vite's aliases, from prefix to absolute path. Both have forward slashes and no trailing one. */
  aliases: Record<string, string>;
}

export interface Extraction {
  tools: TypedTool[];
  problems: Problem[];
  /** The project's files whose edit may change the result, tsconfig files included. */
  watchFiles: string[];
}

export interface Extractor {
  /** Derives the tools of `files`. `changed` lists what was edited, added or deleted since the last call. */
  extract(files: ToolFile[], changed?: string[]): Promise<Extraction>;
  /** Ends the compiler's process. */
  close(): Promise<void>;
}
