import { announceConsentChange } from '../hub.js';
import type { Tool } from '../tool.js';
import { readList, writeList } from './stored-list.js';

export type ApprovalScope = 'session' | 'always';

export interface Approval {
  tool: string;
  title?: string;
  fingerprint: string;
}

const KEY = 'menupan:approvals';
const STORAGE = { session: 'sessionStorage', always: 'localStorage' } as const;

/**
 * A digest of the tool's name, description and schema. An approval holds it, so a tool that changes asks again.
 * A page without Web Crypto gets none, and so remembers nothing.
 */
export async function fingerprintOf({ name, description, inputSchema }: Tool): Promise<string | undefined> {
  const bytes = new TextEncoder().encode(JSON.stringify([name, description, inputSchema]));
  const digest = await crypto.subtle?.digest('SHA-256', bytes);
  return digest && btoa(String.fromCharCode(...new Uint8Array(digest)));
}

export function listApprovals(scope: ApprovalScope): Approval[] {
  return readList<Approval>(STORAGE[scope], KEY, ({ tool, title = '', fingerprint }) =>
    [tool, title, fingerprint].every((text) => typeof text === 'string'),
  );
}

/** Looks up whether the person approved this very tool in `scope`. `save` stores a new approval there. */
export async function recall(
  tool: Tool,
  scope: ApprovalScope,
): Promise<{ isApproved: boolean; save(): void } | undefined> {
  const fingerprint = await fingerprintOf(tool);
  if (!fingerprint) return undefined;
  return {
    isApproved: listApprovals(scope).some((approval) => approval.fingerprint === fingerprint),
    save: () => replace(tool.name, scope, [{ tool: tool.name, title: tool.title, fingerprint }]),
  };
}

export function forgetApproval(tool: string, scope: ApprovalScope): void {
  replace(tool, scope, []);
}

function replace(tool: string, scope: ApprovalScope, added: Approval[]): void {
  writeList(STORAGE[scope], KEY, [...listApprovals(scope).filter((old) => old.tool !== tool), ...added]);
  announceConsentChange();
}
