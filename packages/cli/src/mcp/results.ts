import { type CallToolResult, CallToolResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { isTooLarge } from '../../../runtime/src/call/limits.js';
import type { ToolResult } from '../../../runtime/src/types.js';
import { failure } from '../session/agent/replies.js';
import type { OutputContract } from './output-schema.js';

/**
 * Replaces the page's `pending` text. That says to call `read_outcome`, which the server has already tried.
 */
const STILL_PENDING = 'Sent, but nothing shows whether it worked. Check before you repeat it.';

export const textBlock = (text: string): CallToolResult['content'][number] => ({ type: 'text', text });

/** Unwraps a result that is already in MCP's `{ content }` format, as the results of many sites are. */
function unwrapMcpResult(reply: ToolResult): CallToolResult | undefined {
  const value = reply.ok ? reply.result : reply.error.code === 'failed' && reply.error.details;
  const { data } = CallToolResultSchema.strict().safeParse(value);
  return data?.content.length && Boolean(data.isError) !== reply.ok ? data : undefined;
}

/** Converts a call's envelope to an MCP result. */
export function toCallResult(reply: ToolResult, output?: OutputContract): CallToolResult {
  const envelope = reply.ok && reply.pending ? { ...reply, pending: STILL_PENDING } : reply;
  const json = JSON.stringify(envelope);
  if (isTooLarge(json)) {
    return toCallResult(
      failure(
        'too_large',
        'The tool ran, but its reply is larger than 1 MB. If it only reads, call it again and ask for less.',
      ),
    );
  }
  const mcpResult = unwrapMcpResult(reply);
  const content = mcpResult?.content ?? [textBlock(json)];
  if (!reply.ok) return { content, isError: true };
  if (!output) return mcpResult ?? { content };

  const structured = output.describesEnvelope ? envelope : (mcpResult?.structuredContent ?? reply.result);
  const fault = output.faultIn(structured ?? null);
  if (!fault) return { content, structuredContent: structured as Record<string, unknown> };
  // A client would throw such a result away, and the agent would not learn that the tool ran.
  const message = `The tool ran, but its result does not match its outputSchema (${fault}). Do not repeat it.`;
  return toCallResult(failure('unconfirmed', message, reply.result));
}
