import { isUtf8 } from 'node:buffer';
import { buffer } from 'node:stream/consumers';
import { parseAddress } from '../address.js';
import { NOT_UTF8, numberFault } from '../json-input.js';
import { callWithConsent } from '../session/consent/call-with-consent.js';
import { toolNamed } from '../session/tab.js';
import { note, printJson, progress } from '../terminal.js';
import { noSuchTool } from '../session/agent/caller.js';
import { visit, type VisitOptions } from '../visit.js';

/**
 * The longest reply that Chrome advises, in characters. `check` calls no tool, so only this command can warn
 * of it.
 */
const OUTPUT_BUDGET = 1500;

const WAYS_TO_CONSENT = 'Add --yes to consent, or --headed to answer in the browser.';

async function readInput(argument: string): Promise<string> {
  if (argument === '-') {
    const bytes = await buffer(process.stdin);
    if (!isUtf8(bytes)) throw new Error(NOT_UTF8);
    return bytes.toString();
  }
  // Node replaces the bytes of an argument that are not UTF-8 with U+FFFD, so that character gives them away.
  if (argument.includes('\ufffd')) throw new Error(`${NOT_UTF8} If you mean U+FFFD, write it as \\ufffd.`);
  return argument;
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
  argument: string,
  options: VisitOptions & { yes?: boolean; json?: boolean },
): Promise<boolean> {
  const url = parseAddress(address);
  const input = parseInput(await readInput(argument));
  let wasCalled = false;
  const warningIfStopped = (): string => (wasCalled ? ` "${name}" was called, and may have run.` : '');

  const reply = await visit(url, { ...options, warningIfStopped }, async (tab) => {
    const tools = await tab.waitForTools(name);
    const tool = toolNamed(tools, name);
    if (!tool) throw noSuchTool(name, tools);
    progress(`Calling ${name}`);
    wasCalled = true;
    const answer = await callWithConsent(tab, tool, input, { yes: options.yes, advice: WAYS_TO_CONSENT });
    // A tool replies before its page navigates, so closing the browser now could lose a form's request.
    if (answer.ok && answer.navigatingTo) await tab.settle();
    return answer;
  });

  printJson(reply, options.json ? 0 : 2);
  const { length } = JSON.stringify(reply);
  if (length > OUTPUT_BUDGET)
    note(`The reply has ${length} characters; Chrome advises at most ${OUTPUT_BUDGET}.`);
  return reply.ok;
}
