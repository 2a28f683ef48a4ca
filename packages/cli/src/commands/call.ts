import { text } from 'node:stream/consumers';
import type { ToolResult } from '../../../runtime/src/types.js';
import { parseAddress } from '../address.js';
import { callAsPerson } from '../live/person.js';
import { toolsOf, visit } from '../live/visit.js';
import { note, printJson, progress } from '../terminal.js';
import { noSuchTool } from '../testing/agent.js';
import { failure } from '../testing/replies.js';

/** Chrome's guidance, in characters. Only a call can show it, so `check` has no rule for it. */
const OUTPUT_BUDGET = 1500;

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.e+-]*/gi;

/** A number that would reach the page as another, such as a 20-digit id. */
function isAltered(token: string): boolean {
  if (token.startsWith('"')) return false;
  const number = Number(token);
  return !Number.isFinite(number) || (/^-?\d+$/.test(token) && BigInt(token) !== BigInt(number));
}

function parseInput(json: string): object {
  const advice = `Give a JSON object such as '{"qty":2}', or - to read one from standard input.`;
  let input: unknown;
  try {
    input = JSON.parse(json.trim());
  } catch (error) {
    throw new Error(`The input is not JSON (${(error as Error).message}). ${advice}`, { cause: error });
  }
  const altered = json.match(STRING_OR_NUMBER)?.find(isAltered);
  if (altered) throw new Error(`A browser cannot hold the number ${altered} exactly. Put it in quotes.`);
  if (typeof input === 'object' && input && !Array.isArray(input)) return input;
  throw new Error(`The input is not an object. ${advice}`);
}

export async function run(
  address: string,
  name: string,
  given: string,
  { yes = false, json, timeout }: { yes?: boolean; json?: boolean; timeout: number },
): Promise<boolean> {
  const url = parseAddress(address);
  const input = parseInput(given === '-' ? await text(process.stdin) : given);
  let called = false;
  const atTimeout = (): string => (called ? ` "${name}" was called, and may have run.` : '');

  const reply = await visit(url, { timeout, atTimeout }, async (open): Promise<ToolResult> => {
    const tools = await toolsOf(open, name);
    const named = tools.filter((tool) => tool.name === name);
    if (!named.length) throw noSuchTool(name, tools);
    if (!yes && named.some((tool) => tool.annotations?.consequentialHint)) {
      return failure('declined', `"${name}" is consequential, so it was not called. Add --yes to consent.`);
    }
    progress(`Calling ${name}`);
    called = true;
    const answer = await callAsPerson(open, name, input, yes);
    // The reply comes before the browser sends the form. Listing waits for the next page.
    if (answer.ok && answer.navigatingTo) await open.agent.tools().catch(() => {});
    return answer;
  });

  printJson(reply, json ? 0 : 2);
  const { length } = JSON.stringify(reply);
  if (length > OUTPUT_BUDGET)
    note(`The reply has ${length} characters; Chrome advises at most ${OUTPUT_BUDGET}.`);
  return reply.ok;
}
