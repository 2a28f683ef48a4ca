import type { Input, Issue } from '../../../runtime/src/types.js';
import { attr, keywordAttr } from '../markup/dom.js';
import { PLACEHOLDER } from '../markup/endpoint-schema.js';
import { ACCEPT_PAGE, type Outgoing } from './fetch-answer.js';

const asText = (value: unknown): string =>
  (typeof value === 'object' ? JSON.stringify(value) : String(value)).toWellFormed();

/** Builds the request for one call, or lists the issues with its input. A value cannot escape its path segment. */
export function endpointRequest(element: Element, input: Input, wantsPage: boolean): Outgoing | Issue[] {
  const [, path = '', query = ''] = /^([^?#]*)\??([^#]*)/.exec(attr(element, 'src')!.trim())!;
  const rest = new Map(Object.entries(input));
  const namesIn = (template: string): string[] =>
    [...template.matchAll(PLACEHOLDER)].map((match) => match[1]!);
  const expand = (template: string): string =>
    template.replace(PLACEHOLDER, (_, name: string) => {
      rest.delete(name);
      return encodeURIComponent([input[name] ?? ''].flat().map(asText).join());
    });

  // Browsers resolve "." and ".." however they are escaped, and servers merge empty segments.
  const issues = path
    .split('/')
    .filter((segment) => /^(\.|%2e){0,2}$/i.test(expand(segment)))
    .flatMap(namesIn)
    .map((name) => ({ path: name, message: 'This goes in a path, so it cannot be empty, "." or "..".' }));
  if (issues.length) return issues;

  const pairs = query
    .split('&')
    .filter((pair) => pair && namesIn(pair).every((name) => Object.hasOwn(input, name)));
  const url = new URL(expand(path), document.baseURI);
  url.search = pairs.map(expand).join('&');
  const agentField = attr(element, 'agent-field');
  if (agentField) rest.set(agentField, 'true');
  const method = keywordAttr(element, 'method').toUpperCase() || 'GET';
  // Rails answers with HTML if `*/*` is among the accepted types, so the header for data avoids it.
  const headers = { accept: wantsPage ? ACCEPT_PAGE : 'application/json, text/*;q=0.8, application/*;q=0.5' };
  if (method !== 'GET' && method !== 'DELETE')
    return {
      method,
      url,
      headers: { ...headers, 'content-type': 'application/json' },
      body: JSON.stringify(Object.fromEntries(rest)),
    };
  for (const [name, value] of rest)
    for (const item of [value].flat()) url.searchParams.append(name, asText(item));
  return { method, url, headers };
}
