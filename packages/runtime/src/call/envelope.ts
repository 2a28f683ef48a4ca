import { isToolError, ToolError } from '../tool-error.js';
import type { Tool } from '../tool.js';
import type { Json, ToolResult } from '../types.js';
import { isTooLarge } from './limits.js';
import { stringify } from './result.js';

const NOTHING_RAN = 'Nothing ran.';
const LONGEST_MESSAGE = 2000;
/** A stack frame as V8 writes it, or as Firefox and Safari do. */
const STACK_FRAME = /^(\s+at .*(:\d+|<anonymous>|\(index \d+|\(native)\)?|[^\s@]*@\S+:\d+:\d+)$/;

export function successReply(
  value: unknown,
  {
    navigatingTo,
    pending,
    sent,
  }: { navigatingTo?: string; pending?: string; sent?: Record<string, unknown> },
): ToolResult {
  if (isMcpError(value)) throw fromMcpError(value);
  return {
    ok: true,
    ...(value !== undefined && { result: toResult(value) }),
    ...(sent && { sent }),
    ...(navigatingTo && { navigatingTo }),
    ...(pending && { pending }),
  };
}

/** How a handler that was written for MCP reports a failure. */
interface McpError {
  isError: true;
  content: ({ text?: unknown } | null)[];
  structuredContent?: unknown;
}

function isMcpError(value: unknown): value is McpError {
  const { isError, content } = (value ?? {}) as Partial<McpError>;
  return isError === true && Array.isArray(content);
}

function fromMcpError({ content, structuredContent }: McpError): ToolError {
  const texts = content.map((part) => part?.text).filter((text) => typeof text === 'string');
  return new ToolError(texts.join('\n'), { details: structuredContent });
}

export function failureReply(
  error: unknown,
  { tool, ran, caveat = NOTHING_RAN }: { tool: Tool; ran: boolean; caveat?: string },
): ToolResult {
  if (isToolError(error)) {
    const { code, message, issues, details } = error;
    return {
      ok: false,
      error: {
        code: String(code),
        message: readable(message).replace(NOTHING_RAN, caveat),
        ...extras({ issues, details }),
      },
    };
  }
  console.error(`Menupan: tool "${tool.name}" failed:`, error);
  let outcome = 'The action may have run in part: check before you repeat it.';
  if (!ran) outcome = caveat;
  else if (tool.annotations?.readOnlyHint) outcome = 'Try again, or tell the person.';
  const cause = readable(messageOf(error)).replace(/[^.!?。]$/u, '$&.');
  return { ok: false, error: { code: 'failed', message: `${cause} ${outcome}` } };
}

function toResult(value: unknown): Json {
  let json: string;
  try {
    json = stringify(value);
  } catch (error) {
    const cause = messageOf(error).split('\n')[0];
    throw new ToolError(
      `The action ran, but its result cannot be sent as JSON (${cause}). Do not repeat it.`,
    );
  }
  if (isTooLarge(json)) {
    throw new ToolError(
      'The action ran, but its result is larger than 1 MB. Ask for less, if the tool only reads.',
      {
        code: 'too_large',
      },
    );
  }
  return JSON.parse(json);
}

function extras(values: object): object {
  try {
    const json = stringify(values);
    return isTooLarge(json) ? {} : JSON.parse(json);
  } catch (error) {
    console.error('Menupan: the details of a ToolError were left out, as JSON cannot carry them:', error);
    return {};
  }
}

function messageOf(error: unknown): string {
  const message: unknown = (error as Error | undefined)?.message ?? error;
  return typeof message === 'string' ? message : '';
}

/**
 * Takes the stack frames out of a message, and then shortens it. A frame that was cut first would not be
 * recognised.
 */
function readable(message: string): string {
  const lines = message.split(/\r?\n/).filter((line) => !STACK_FRAME.test(line));
  const text = lines.join('\n').trim() || 'The tool failed.';
  return text.length > LONGEST_MESSAGE ? `${text.slice(0, LONGEST_MESSAGE)}…` : text;
}
