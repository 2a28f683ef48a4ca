import { type CallToolResult, CallToolResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { isTooLarge } from '../../../runtime/src/call/limits.js';
import type { ToolResult } from '../../../runtime/src/types.js';
import { failure } from '../session/agent/replies.js';
import type { OutputContract } from './output-schema.js';

/** The page's own words tell the agent to call a tool that was looked for already, and is not there. */
const STILL_PENDING = 'Sent, but nothing shows whether it worked. Check before you repeat it.';

export const textBlock = (text: string): CallToolResult['content'][number] => ({ type: 'text', text });

/** Many sites answer in MCP's own format, which needs no envelope around it. */
function ownResult(reply: ToolResult): CallToolResult | undefined {
  const value = reply.ok ? reply.result : reply.error.code === 'failed' && reply.error.details;
  const { data } = CallToolResultSchema.strict().safeParse(value);
  return data?.content.length && Boolean(data.isError) !== reply.ok ? data : undefined;
}

/** A call's envelope as an MCP result. */
export function toCallResult(reply: ToolResult, output?: OutputContract): CallToolResult {
  const envelope = reply.ok && reply.pending ? { ...reply, pending: STILL_PENDING } : reply;
  const json = JSON.stringify(envelope);
  if (isTooLarge(json)) {
    return toCallResult(
      failure(
        'too_large',
        'The tool ran, but its reply is larger than 1 MB. Ask for less, if it only reads.',
      ),
    );
  }
  const own = ownResult(reply);
  const content = own?.content ?? [textBlock(json)];
  if (!reply.ok) return { content, isError: true };
  if (!output) return own ?? { content };

  const structured = output.describesEnvelope ? envelope : (own?.structuredContent ?? reply.result);
  const fault = output.faultIn(structured ?? null);
  if (!fault) return { content, structuredContent: structured as Record<string, unknown> };
  // A client would throw such a result away, and the agent would not learn that the tool ran.
  const message = `The tool ran, but its result does not match its outputSchema (${fault}). Do not repeat it.`;
  return toCallResult(failure('unconfirmed', message, reply.result));
}
