import { PERSON_DEADLINE } from '../deadlines.js';
import type { Tool } from '../tool.js';
import type { ApprovalScope } from './approvals.js';
import { findGates, findPageDialog, type Gate } from './gates.js';
import type { ConsentRequest } from './request.js';

/** The timeout is capped at a day, in seconds, because a browser fires a timer of over 24 days at once. */
const LONGEST_TIMEOUT = 86_400;

/** What the page's `<webmcp-confirm>` elements say about one request. */
export interface Terms {
  /** The tool's own gates, then the page's dialog. Each setting comes from the first that has it. */
  gates: Gate[];
  /** Those of `gates` that were in the page when the request's turn came. If the page removes one, the call is cancelled. */
  present: Gate[];
  /** The element whose language and text direction the dialog takes. */
  place: Element;
  heading?: string;
  accept?: string;
  decline?: string;
  /** The question, with `{field}` placeholders. */
  message?: string;
  template?: HTMLTemplateElement;
  seconds: number;
  /** For how long the person may have an approval remembered. */
  remember?: ApprovalScope;
}

export function readTerms({ tool, gatesOnArrival = [], midCallMessage, reason }: ConsentRequest): Terms {
  const own = [...new Set([...findGates(tool), ...gatesOnArrival])];
  const pageDialog = findPageDialog();
  const gates = pageDialog ? [...own, pageDialog] : own;
  const setting = (name: string, from = gates): string | undefined =>
    from.map((gate) => gate.getAttribute(name)?.trim()).find(Boolean);
  const present = gates.filter((gate) => gate.isConnected);
  const atStart = midCallMessage === undefined;
  return {
    gates,
    present,
    place: present[0] ?? document.body,
    heading: setting('heading'),
    accept: setting('accept'),
    decline: setting('decline'),
    seconds: parseTimeout(setting('timeout')) ?? PERSON_DEADLINE,
    ...(atStart && {
      message:
        setting('message', own) || (typeof tool.confirm === 'string' && tool.confirm) || setting('message'),
      template: gates.map((gate) => gate.querySelector('template') ?? undefined).find(Boolean),
      remember: reason === 'unsaved' ? undefined : rememberScopeOf(tool, own),
    }),
  };
}

function parseTimeout(text: string | null | undefined): number | undefined {
  const seconds = Number(text);
  return seconds > 0 ? Math.min(seconds, LONGEST_TIMEOUT) : undefined;
}

function rememberScope(gate: Element): ApprovalScope | undefined {
  const value = gate.getAttribute('remember')?.trim().toLowerCase();
  return value === 'session' || value === 'always' ? value : undefined;
}

/** For how long the page lets an approval of this tool be remembered. The strictest of its gates decides. */
export function rememberScopeOf(tool: Tool, gates = findGates(tool)): ApprovalScope | undefined {
  const scopes = gates.map(rememberScope);
  if (tool.annotations?.consequentialHint || scopes.includes(undefined)) return undefined;
  return scopes.includes('session') ? 'session' : scopes[0];
}

/**
 * Writes the values that a dialog for this request would show as one text, so that two dialogs can be compared.
 * A hidden field counts only if a placeholder shows it.
 */
export function shownValues(request: ConsentRequest): string {
  const { heading, message, template } = readTerms(request);
  const words = [heading, message, template?.content.textContent].join().replace(/\s/g, '');
  const shown = request.fields?.filter(
    ({ name, placeholderOnly }) => !placeholderOnly || words.includes(`{${name}}`),
  );
  return JSON.stringify(
    shown?.map(({ name, value, valueLabel }) => JSON.stringify([name, value, valueLabel])).sort(),
  );
}
