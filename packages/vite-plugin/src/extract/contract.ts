import type { Descriptor, JsonSchema } from '../../../runtime/src/types.js';
import type { Binding } from '../../../runtime/src/typed/binding.js';

/** A position in a file. `file` is absolute, with forward slashes; `line` and `column` start at 1. */
export interface Place {
  file: string;
  line: number;
  column: number;
}

/** A fault in the user's source. The message names the tool, the path to the value, the cause and the fix. */
export interface Problem extends Place {
  severity: 'error' | 'warning';
  message: string;
}

/** An exported function that is a tool. Its place is the declaration, never a barrel. */
export interface TypedTool extends Descriptor, Place {
  inputSchema: JsonSchema;
  /** The name that `file` exports it under; `default` for a default export. */
  exportName: string;
  binding: Binding;
  confirm?: boolean | string;
  timeout?: number;
  /** The paths of `@pages`, as written. Absent means every page. */
  pages?: string[];
  conditional: boolean;
  unlisted: boolean;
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
