import type { TypedTool } from '../extract/contract.js';

/** The tools that have the same `@pages`. */
export interface Scope {
  pages?: string[];
  tools: TypedTool[];
}

export function scopesOf(tools: TypedTool[]): Scope[] {
  const scopes = new Map<string, Scope>();
  for (const tool of tools) {
    const key = JSON.stringify(tool.pages ?? null);
    if (!scopes.has(key)) scopes.set(key, { pages: tool.pages, tools: [] });
    scopes.get(key)!.tools.push(tool);
  }
  return [...scopes.values()];
}
