import { hub } from '../../../runtime/src/hub.js';
import { ToolError } from '../../../runtime/src/tool-error.js';
import type { Call, Plan } from '../../../runtime/src/tool.js';
import type { Input } from '../../../runtime/src/types.js';
import type { SiteSettings } from '../markup/site-settings.js';

/** One call to a tool of a `<webmcp-site>`. */
export interface SiteCall {
  input: Input;
  call: Call;
  settings: SiteSettings;
  /** Aborts when the call ends, however it does. */
  lifetime: AbortSignal;
}

export type SiteTool = (call: SiteCall) => Omit<Plan, 'settle'> | Promise<Omit<Plan, 'settle'>>;

export const invalidArgument = (path: string, message: string): ToolError =>
  new ToolError(message, { code: 'invalid_input', issues: [{ path, message: 'Give another value.' }] });

/** Throws if the visitor switched tools off while a page was loading, so that none of it reaches the agent. */
export function assertSwitchedOn(): void {
  if (hub().off)
    throw new ToolError("The person has switched this site's tools off.", { code: 'unavailable' });
}
