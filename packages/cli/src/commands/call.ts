import { isUtf8 } from 'node:buffer';
import { buffer } from 'node:stream/consumers';
import { parseAddress } from '../address.js';
import { NOT_UTF8, numberFault } from '../json-input.js';
import { callWithConsent } from '../session/consent/call.js';
import { toolNamed } from '../session/tab.js';
import { note, printJson, progress } from '../terminal.js';
import { noSuchTool } from '../session/agent/agent.js';
import { visit, type VisitOptions } from '../visit.js';

/** Chrome's guidance, in characters. Only a call can show it, so `check` has no rule for it. */
const OUTPUT_BUDGET = 1500;

const WAYS_TO_CONSENT = 'Add --yes to consent, or --headed to answer in the browser.';

async function readInput(given: string): Promise<string> {
  if (given === '-') {
    const bytes = await buffer(process.stdin);
    if (!isUtf8(bytes)) throw new Error(NOT_UTF8);
    return bytes.toString();
  }
  // Node has already put this character in place of an argument's bytes that were not UTF-8.
  if (given.includes('\ufffd')) throw new Error(`${NOT_UTF8} If you mean U+FFFD, write it as \\ufffd.`);
  return given;
}

function parseInput(json: string): object {
  const advice = `Give a JSON object such as '{"qty":2}', or - to read one from standard input.`;
  let input: unknown;
  try {
    input = JSON.parse(json.trim());
  } catch (error) {
    throw new Error(`The input is not JSON (${(error as Error).message}). ${advice}`, { cause: error });
  }
  const fault = numberFault(json);
  if (fault) throw new Error(fault);
  if (typeof input === 'object' && input && !Array.isArray(input)) return input;
  throw new Error(`The input is not an object. ${advice}`);
}

export async function run(
  address: string,
  name: string,
  given: string,
  options: VisitOptions & { yes?: boolean; json?: boolean },
): Promise<boolean> {
  const url = parseAddress(address);
  const input = parseInput(await readInput(given));
  let called = false;
  const ifCutShort = (): string => (called ? ` "${name}" was called, and may have run.` : '');

  const reply = await visit(url, { ...options, ifCutShort }, async (tab) => {
    const tools = await tab.steadyTools(name);
    const tool = toolNamed(tools, name);
    if (!tool) throw noSuchTool(name, tools);
    progress(`Calling ${name}`);
    called = true;
    const answer = await callWithConsent(tab, tool, input, { yes: options.yes, advice: WAYS_TO_CONSENT });
    // The reply comes before the browser sends the form.
    if (answer.ok && answer.navigatingTo) await tab.settle();
    return answer;
  });

  printJson(reply, options.json ? 0 : 2);
  const { length } = JSON.stringify(reply);
  if (length > OUTPUT_BUDGET)
    note(`The reply has ${length} characters; Chrome advises at most ${OUTPUT_BUDGET}.`);
  return reply.ok;
}
