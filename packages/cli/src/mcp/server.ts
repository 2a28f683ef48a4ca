import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  CallToolRequestSchema,
  type ElicitRequestFormParams,
  ListToolsRequestSchema,
} from '@modelcontextprotocol/sdk/types.js';
import type { ConsentPolicy } from '../session/consent/consent-relay.js';
import { note } from '../terminal.js';
import { VERSION } from '../version.js';
import type { ServedSite } from './served-site.js';

const PROGRESS_MS = 1000;

/** The client's own Accept and Decline are the answer, so the form has no field. */
const NO_FIELDS: ElicitRequestFormParams['requestedSchema'] = { type: 'object', properties: {} };

const WAYS_TO_CONSENT =
  'The person can use an MCP client that supports elicitation, or start "menupan mcp" with --headed or --cdp ' +
  'to answer in the browser, or with --yes to accept every call.';

/** Creates the MCP server for a site. `timeout` is in seconds. */
export function createServer(site: ServedSite, { yes, timeout }: { yes?: boolean; timeout: number }): Server {
  const server = new Server(
    { name: 'menupan', version: VERSION },
    { capabilities: { tools: { listChanged: true } } },
  );
  server.onerror = (error) => note(`menupan: ${error.message}`);
  site.onToolsChanged = () => void server.sendToolListChanged().catch(() => {});
  let firstRequest: Promise<unknown> | undefined;

  /** Asks the person a yes-or-no question in their client, which MCP calls elicitation. */
  async function elicit(message: string, signal: AbortSignal): Promise<boolean> {
    // The SDK's client ignores the cancellation of request 0, so a ping uses up that id before any question
    // does.
    firstRequest ??= server.ping().catch(() => {});
    // The SDK sends a cancellation whenever its signal aborts, even after the answer, so it gets a signal of
    // its own.
    const open = new AbortController();
    const withdraw = (): void => open.abort('The page no longer asks.');
    signal.addEventListener('abort', withdraw);
    try {
      const options = { signal: open.signal, timeout: timeout * 1000 };
      return (await server.elicitInput({ message, requestedSchema: NO_FIELDS }, options)).action === 'accept';
    } finally {
      signal.removeEventListener('abort', withdraw);
    }
  }

  server.setRequestHandler(ListToolsRequestSchema, async (_, { signal }) => ({
    tools: await site.list(signal),
  }));

  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, sendNotification }) => {
    const ask = server.getClientCapabilities()?.elicitation?.form && elicit;
    const consent: ConsentPolicy = { yes, ask, advice: WAYS_TO_CONSENT };
    const progressToken = params._meta?.progressToken;
    let progress = 0;
    const keepAlive = setInterval(() => {
      if (progressToken === undefined) return;
      const notice = { progressToken, progress: ++progress };
      sendNotification({ method: 'notifications/progress', params: notice }).catch(() => {});
    }, PROGRESS_MS);
    try {
      return await site.call({ name: params.name, input: params.arguments ?? {}, consent }, signal);
    } finally {
      clearInterval(keepAlive);
    }
  });
  return server;
}
