import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { waitAtMost } from '../../../runtime/src/wait-at-most.js';
import { parseAddress } from '../address.js';
import { catchInterruption } from '../interruption.js';
import { filterRequests } from '../mcp/request-filter.js';
import { createServer } from '../mcp/server.js';
import { ServedSite } from '../mcp/served-site.js';
import { BrowserSession, type SessionOptions } from '../session/browser-session.js';

export async function run(
  address: string,
  options: SessionOptions & { yes?: boolean; timeout: number },
): Promise<boolean> {
  const start = parseAddress(address);
  const session = new BrowserSession(options);
  const server = createServer(new ServedSite(session, start, options.timeout), options);
  const input = filterRequests(process.stdin, (refusal) => void transport.send(refusal));
  const transport: StdioServerTransport = new StdioServerTransport(input);
  // A client ends its server by closing standard input, which the SDK's transport does not notice.
  const ended = new Promise<void>((resolve) => input.on('close', (server.onclose = resolve)));
  try {
    await server.connect(transport);
    // A signal is another ordinary way to stop a server, so it is not reported as an error.
    await waitAtMost(ended, { signal: catchInterruption() }).catch(() => {});
    await server.close();
  } finally {
    await session.dispose();
  }
  return true;
}
