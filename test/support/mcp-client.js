import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ElicitRequestSchema, ToolListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { ROOT } from './server.js';

/**
 * The SDK's own client on `menupan mcp`. With `canAsk` it supports elicitation: each question goes into
 * `questions`, and `answer(message, signal)` gives the action.
 */
export async function startMcp(args, { canAsk = false, env, nodeArgs = [] } = {}) {
  const client = new Client(
    { name: 'menupan-test', version: '1' },
    { capabilities: canAsk ? { elicitation: {} } : {} },
  );
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [...nodeArgs, `${ROOT}dist/cli/src/bin.js`, 'mcp', ...args],
    env: { ...process.env, ...env },
    stderr: 'pipe',
  });
  const mcp = {
    client,
    transport,
    stderr: '',
    listChanges: 0,
    questions: [],
    answer: () => 'decline',
    tools: async () => (await client.listTools()).tools,
    names: async () => (await mcp.tools()).map(({ name }) => name),
    /** The envelope of a call, with the rest of the MCP result, and what it says of the page as `news`. */
    async call(name, input = {}, options) {
      const { content, ...rest } = await client.callTool({ name, arguments: input }, undefined, options);
      return { ...JSON.parse(content[0].text), ...rest, ...(content[1] && { news: content[1].text }) };
    },
    /** Makes a call whose questions get these actions, in turn. */
    callAnswering(actions, ...call) {
      const left = [actions].flat();
      mcp.questions.length = 0;
      mcp.answer = () => left.shift();
      return mcp.call(...call);
    },
    close: () => client.close(),
  };
  transport.stderr.on('data', (text) => (mcp.stderr += text));
  client.setNotificationHandler(ToolListChangedNotificationSchema, () => void mcp.listChanges++);
  if (canAsk) {
    client.setRequestHandler(ElicitRequestSchema, async ({ params }, { signal }) => {
      mcp.questions.push(params.message);
      return { action: await mcp.answer(params.message, signal) };
    });
  }
  await client.connect(transport);
  return mcp;
}

/** The same, closed when the test `t` ends. */
export async function mcpFor(t, ...settings) {
  const mcp = await startMcp(...settings);
  t.after(mcp.close);
  return mcp;
}
