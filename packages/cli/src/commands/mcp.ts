import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { parseAddress } from '../address.js';
import { interruption } from '../interruption.js';
import { checkedInput } from '../mcp/checked-input.js';
import { createServer } from '../mcp/server.js';
import { ServedSite } from '../mcp/site.js';
import { BrowserSession, type SessionOptions } from '../session/browser-session.js';

export async function run(
  address: string,
  options: SessionOptions & { yes?: boolean; timeout: number },
): Promise<boolean> {
  const start = parseAddress(address);
  const session = new BrowserSession(options);
  const server = createServer(new ServedSite(session, start, options.timeout), options);
  const input = checkedInput(process.stdin, (refusal) => void transport.send(refusal));
  const transport: StdioServerTransport = new StdioServerTransport(input);
  // A client ends its server by closing standard input, which the SDK's transport does not notice.
  const ended = new Promise<void>((resolve) => input.on('close', (server.onclose = resolve)));
  try {
    await server.connect(transport);
    await Promise.race([ended, interruption()]);
    await server.close();
  } finally {
    await session.dispose();
  }
  return true;
}
