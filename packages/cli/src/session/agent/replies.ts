import type { ErrorCode, ToolResult } from '../../../../runtime/src/types.js';
import type { CallEnding } from './transport.js';

export const MAY_HAVE_RUN = 'It may have run: check before you repeat it.';

export const failure = (code: ErrorCode, message: string, details?: unknown): ToolResult => ({
  ok: false,
  error: { code, message, ...(details !== undefined && { details }) },
});

/** Parses a tool's reply. Browsers pass a string on as it is, and any other result as JSON. */
export function parseReply(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

const ENVELOPE_KEYS = new Set(['ok', 'result', 'navigatingTo', 'pending', 'sent']);

/** Wraps any site's reply in an envelope, Menupan's `{ ok, ... }` format, unless it is one already. */
function toEnvelope(reply: unknown): ToolResult {
  // Chromium turns a missing result into this text.
  if (reply === undefined || reply === 'undefined') return { ok: true };
  if (typeof reply !== 'object' || !reply) return { ok: true, result: reply };
  const { ok, error, isError } = reply as {
    ok?: unknown;
    error?: Record<string, unknown>;
    isError?: unknown;
  };
  const isEnvelope =
    ok === true
      ? Object.keys(reply).every((key) => ENVELOPE_KEYS.has(key))
      : ok === false && typeof error?.code === 'string' && typeof error.message === 'string';
  if (isEnvelope) return reply as ToolResult;
  // `isError` is how an MCP result says that it failed.
  if (ok === false || isError === true) return failure('failed', 'The tool reported a failure.', reply);
  return { ok: true, result: reply };
}

/** The envelope for a call that has ended. `page` describes the document that the top frame has now. */
export function replyFor(ending: CallEnding, page: { url: string; status?: number }): ToolResult {
  if ('replied' in ending) return toEnvelope(ending.replied);
  if ('threw' in ending) return failure('failed', ending.threw);
  const { formReply } = ending;
  if (!formReply)
    return failure('cancelled', 'The page went away before the tool answered. It may have run.');
  if (page.status && page.status >= 400) {
    return failure('http_error', `The form was submitted, and ${page.url} answered ${page.status}.`);
  }
  return { ok: true, ...(formReply.length > 0 && { result: formReply }), navigatingTo: page.url };
}
