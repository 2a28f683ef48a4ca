import type { TypedTool } from '../extract/contract.js';

/** The tools that have the same `@pages`. */
export interface PageScope {
  pages?: string[];
  tools: TypedTool[];
}

export function scopesOf(tools: TypedTool[]): PageScope[] {
  const scopes = new Map<string, PageScope>();
  for (const tool of tools) {
    const key = JSON.stringify(tool.pages ?? null);
    if (!scopes.has(key)) scopes.set(key, { pages: tool.pages, tools: [] });
    scopes.get(key)!.tools.push(tool);
  }
  return [...scopes.values()];
}
