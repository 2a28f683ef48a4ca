import { isUtf8 } from 'node:buffer';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { ErrorCode, isJSONRPCRequest, type JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import { NOT_UTF8, numberFault } from '../json-input.js';
import { failure, parseReply } from '../session/agent/replies.js';
import { toCallResult } from './results.js';

/** The SDK's transport closes the connection at 10 MB, so larger requests are refused well before that. */
const MAX_REQUEST_BYTES = 4 * 1024 * 1024;

function refusalOf(bytes: Buffer): JSONRPCMessage | undefined {
  const text = bytes.toString();
  let fault = isUtf8(bytes) ? numberFault(text) : NOT_UTF8;
  if (bytes.length > MAX_REQUEST_BYTES) fault = 'The input is larger than 4 MB. Send less.';
  const request = fault && parseReply(text);
  if (!fault || !isJSONRPCRequest(request)) return undefined;
  const { jsonrpc, id, method } = request;
  return method === 'tools/call'
    ? { jsonrpc, id, result: toCallResult(failure('invalid_input', `${fault} Nothing ran.`)) }
    : { jsonrpc, id, error: { code: ErrorCode.InvalidRequest, message: fault } };
}

/** Passes a client's messages on, but refuses each request that is too large or that parsing would alter. */
export function filterRequests(source: Readable, refuse: (reply: JSONRPCMessage) => void): Readable {
  async function* accepted(): AsyncGenerator<Buffer> {
    // Latin-1 has one character for each byte, so the lines come through as they were sent.
    for await (const line of createInterface({ input: source.setEncoding('latin1'), crlfDelay: Infinity })) {
      const bytes = Buffer.from(`${line}\n`, 'latin1');
      const refusal = refusalOf(bytes);
      if (refusal) refuse(refusal);
      else if (line.trim()) yield bytes;
    }
  }
  return Readable.from(accepted());
}
