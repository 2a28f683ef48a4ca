import type { ArgumentBinding, Parser } from '../../../runtime/src/typed/binding.js';
import type { JsonSchema } from '../../../runtime/src/types.js';
import type { Place, Problem } from '../../../site/src/faults.js';
import type { SurveyedTool } from '../../../site/src/pages.js';

export type { Place, Problem };

/** A value of the project that generated code imports. */
export interface Reference {
  file: string;
  exportName: string;
  /** The properties that lead from that export to the value. */
  path: string[];
  /** The statement that the plugin must add to the file, which does not export it. */
  addition?: string;
}

/** A part of a tool's input that is typed from a Standard Schema. Its place is where the type names the schema. */
export interface SchemaUse extends Place, Parser {
  /** As the type spells it. */
  name: string;
  schema: Reference;
}

/** An exported function, or a method, that is a tool. Its place is the declaration, never a barrel. */
export interface TypedTool extends SurveyedTool {
  inputSchema: JsonSchema;
  /** The schema that calls are checked with, where a library's schema checks the rest. */
  checkedSchema?: JsonSchema;
  /** The name that `file` exports it, or a method's object or class, under; `default` for a default export. */
  exportName: string;
  method?: string;
  /** The `store` of `export const add = store.add`, which the function needs as `this`. */
  receiver?: Reference;
  schemas?: SchemaUse[];
  binding: ArgumentBinding;
}

export interface ToolFile {
  file: string;
  /** Matched by the `usecases` option: every exported function is a tool, unless `@internal`. */
  usecase: boolean;
}

export interface ExtractorOptions {
  root: string;
  /** Absolute path. Absent: the project's own, if it has one. */
  tsconfig?: string;
  /** Vite's string aliases, from prefix to absolute path. */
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
