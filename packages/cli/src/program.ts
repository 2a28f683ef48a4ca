import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { RULE_CODES } from '../../runtime/src/checks/codes.js';
import { VERSION } from './version.js';

const MAX_SECONDS = 86_400;

function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (seconds > 0 && seconds <= MAX_SECONDS) return seconds;
  throw new InvalidArgumentError(`Give a number of seconds above 0, up to ${MAX_SECONDS}.`);
}

function parseRules(text: string, earlier: string[] = []): string[] {
  const codes = text.toLowerCase().match(/[^\s,]+/g) ?? [];
  const unknown = codes.find((code) => !(RULE_CODES as readonly string[]).includes(code));
  if (unknown)
    throw new InvalidArgumentError(`There is no rule "${unknown}". The rules: ${RULE_CODES.join(', ')}.`);
  return [...earlier, ...codes];
}

/** An MCP client starts the command without a shell, so nothing else would expand `~`. */
function parsePath(text: string): string {
  if (!text.trim()) throw new InvalidArgumentError('Give a path.');
  return resolve(text.replace(/^~(?=$|[/\\])/, homedir));
}

/** Adds the options of every command that opens a browser. `seconds` is the default time-out. */
function withBrowser(command: Command, seconds: number): Command {
  return command
    .addOption(
      new Option('--storage-state <file>', "start signed in, with Playwright's saved cookies and storage")
        .argParser(parsePath)
        .conflicts(['profile', 'cdp']),
    )
    .option('--profile <dir>', "keep the browser's profile, and so its sign-ins, in this folder", parsePath)
    .option('--headed', 'show the browser, and let the page ask for consent there')
    .addOption(
      new Option(
        '--cdp <url>',
        'use a tab of a browser that is running, such as http://localhost:9222',
      ).conflicts(['profile', 'headed']),
    )
    .option('--timeout <seconds>', 'give up on the browser after this long', parseSeconds, seconds);
}

const base = (): Option => new Option('--base <path>', 'where the folder is served, such as /shop/');

/** Each command's code is loaded only when it runs, as a browser driver is slow to import. */
function lazy<Given extends unknown[]>(
  load: () => Promise<{ run(...given: Given): Promise<boolean> }>,
): (...given: Given) => Promise<void> {
  return async (...given: Given): Promise<void> => {
    process.exitCode = (await (await load()).run(...given)) ? 0 : 1;
  };
}

const FOOTER = `
Exit status: 0 done; 1 the call failed or there are findings; 2 the command could not run.
Chrome or Chromium is looked for in CHROME_PATH, on PATH and in its usual place.`;

export function createProgram(): Command {
  const program = new Command('menupan')
    .description("See, try and check any site's WebMCP tools.")
    .version(VERSION)
    .exitOverride()
    .showHelpAfterError('Add --help to see the usage.')
    .addHelpText('afterAll', FOOTER);

  withBrowser(program.command('list'), 60)
    .description("show a page's tools, as an agent sees them")
    .argument('<url>', 'the page')
    .option('--json', 'print the tools as JSON')
    .action(lazy(() => import('./commands/list.js')));

  withBrowser(program.command('call'), 180)
    .description('call a tool and print its reply')
    .argument('<url>', 'the page')
    .argument('<tool>', "the tool's name")
    .argument('[json]', 'the input as a JSON object, or - to read it from standard input', '{}')
    .option('-y, --yes', 'consent: run a consequential tool, accept its dialogs, submit its form')
    .option('--json', 'print the reply on one line')
    .action(lazy(() => import('./commands/call.js')));

  withBrowser(program.command('check'), 60)
    .description('find what will make agents miss or misuse tools')
    .argument('<url|dir>', 'a live page, or a folder of built HTML')
    .option('--off <rule>', 'turn a rule off (repeat it, or use commas)', parseRules)
    .addOption(base())
    .option('--json', 'print the findings as JSON')
    .action(lazy(() => import('./commands/check.js')));

  withBrowser(program.command('suggest'), 60)
    .description("print markup that makes tools of a page's forms and content")
    .argument('<url>', 'the page')
    .action(lazy(() => import('./commands/suggest.js')));

  withBrowser(program.command('mcp'), 180)
    .description("serve a site's tools to an MCP client, on standard input and output")
    .argument('<url>', 'the page to start on')
    .option('-y, --yes', 'consent to every call, without asking anyone')
    .action(lazy(() => import('./commands/mcp.js')));

  program
    .command('manifest')
    .description('write .well-known/webmcp and webmcp.json for a folder of static HTML')
    .argument('<dir>', 'the built site')
    .addOption(base())
    .option('--name <text>', "the site's name")
    .option('--description <text>', "the site's description")
    .option('--json', 'print the manifest too')
    .action(lazy(() => import('./commands/manifest.js')));

  return program;
}
