import type { ErrorCode, ToolResult } from '../../../../runtime/src/types.js';
import type { CallEnding } from './transport.js';

export const MAY_HAVE_RUN = 'It may have run: check before you repeat it.';

export const failure = (code: ErrorCode, message: string, details?: unknown): ToolResult => ({
  ok: false,
  error: { code, message, ...(details !== undefined && { details }) },
});

/** A host hands over a result as JSON, and a string as it is. */
export function parseReply(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

const ENVELOPE_KEYS = new Set(['ok', 'result', 'navigatingTo', 'pending', 'sent']);

/** Any site's reply as an envelope. */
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

/** `page` is where the top frame is now. */
export function replyFor(outcome: CallEnding, page: { url: string; status?: number }): ToolResult {
  if ('replied' in outcome) return toEnvelope(outcome.replied);
  if ('threw' in outcome) return failure('failed', outcome.threw);
  const { formReply } = outcome;
  if (!formReply)
    return failure('cancelled', 'The page went away before the tool answered. It may have run.');
  if (page.status && page.status >= 400) {
    return failure('http_error', `The form was submitted, and ${page.url} answered ${page.status}.`);
  }
  return { ok: true, ...(formReply.length > 0 && { result: formReply }), navigatingTo: page.url };
}
