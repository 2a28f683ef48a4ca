// A scripted agent: an MCP client that counts what a model would have to read and write.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ToolListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { countTokens } from 'gpt-tokenizer';
import { until } from '../../support/until.js';

/** The first group of a pattern in a reply. Scripts get each link and reference this way. */
export function pick(reply, pattern) {
  const match = pattern.exec(reply);
  if (!match) throw new Error(`${pattern} is not in this reply:\n${reply}`);
  return match[1];
}

/** Starts a server. The list of tools is counted in full, and again each time that the agent goes on after a change. */
export async function startAgent(args, cwd) {
  const client = new Client({ name: 'menupan-bench', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd }));
  const cost = { lists: 0, tokens: 0, calls: 0 };
  let [listing, isStale] = ['', true];
  client.setNotificationHandler(ToolListChangedNotificationSchema, () => void (isStale = true));
  const agent = {
    client,
    cost,
    /** The tools as JSON. */
    async list() {
      if (!isStale) return listing;
      isStale = false;
      const fresh = JSON.stringify((await client.listTools()).tools);
      if (fresh !== listing) cost.lists += countTokens((listing = fresh));
      return listing;
    },
    /** Gives the text of the reply. */
    async call(name, input = {}) {
      // A page may offer a tool only once its editor has started. That wait counts as the agent's time.
      await until(async () => (await agent.list()).includes(`"name":"${name}"`));
      const began = performance.now();
      const { content, isError } = await client.callTool({ name, arguments: input });
      const reply = content.map(({ text }) => text).join('\n');
      if (process.env.TRACE)
        console.log(
          `> ${name} ${JSON.stringify(input)} (${Math.round(performance.now() - began)} ms)\n${reply}`,
        );
      if (isError) throw new Error(`${name} failed: ${reply}`);
      cost.calls++;
      cost.tokens += countTokens(name + JSON.stringify(input)) + countTokens(reply);
      return reply;
    },
  };
  return agent;
}
