/** One tool of a site, as an agent finds it on the listed pages. */
export interface ManifestTool {
  name: string;
  title?: string;
  description: string;
  /** JSON Schema 2020-12 of the tool's input. */
  inputSchema: Record<string, unknown>;
  /** JSON Schema 2020-12 of the tool's reply. */
  outputSchema?: Record<string, unknown>;
  annotations: { readOnlyHint?: boolean; untrustedContentHint?: boolean; consequentialHint?: boolean };
  /** URL paths of the pages that offer the tool. */
  pages: string[];
  /** Whether the pages offer the tool only at times, such as after signing in. */
  conditional: boolean;
}

/** The document at `.well-known/webmcp` and `.well-known/webmcp.json`. */
export interface Manifest {
  version: 1;
  name: string;
  description: string;
  /** The tools, sorted by name. A name appears more than once where pages define it differently. */
  tools: ManifestTool[];
}

/** Both files hold the same document. Pages link to the second, because hosts serve a `.json` file as JSON. */
export const MANIFEST_FILES = ['.well-known/webmcp', '.well-known/webmcp.json'] as const;
