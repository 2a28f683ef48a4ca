import type { TypedTool } from '../extract/contract.js';
import type { Settings } from '../options.js';

/** What generated code is written from. */
export interface GenerationInput {
  tools: TypedTool[];
  settings: Settings;
  root: string;
  /** A build, not the dev server. */
  build: boolean;
  /** The URL path that the pages are under, or `./` if only their own addresses can tell. */
  base: string;
  /** Every input of the build is an HTML page. */
  htmlOnly: boolean;
  /** A dynamic import of a string literal, without Vite's preload helper. */
  lazily(literal: string): string;
}
