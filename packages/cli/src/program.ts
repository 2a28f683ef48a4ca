import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { Command, InvalidArgumentError, Option as CommandOption } from 'commander';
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
  if (!text.trim()) throw new InvalidArgumentError('The path is empty. Give a file or a folder.');
  return resolve(text.replace(/^~(?=$|[/\\])/, homedir));
}

/** Adds the options that every command with a browser has. */
function withBrowserOptions(command: Command, defaultSeconds: number): Command {
  return command
    .addOption(
      new CommandOption(
        '--storage-state <file>',
        'start signed in, with cookies and storage that Playwright saved',
      )
        .argParser(parsePath)
        .conflicts(['profile', 'cdp']),
    )
    .option('--profile <dir>', "keep the browser's profile in this folder, so that sign-ins last", parsePath)
    .option('--headed', 'show the browser window, where you can sign in and answer dialogs')
    .addOption(
      new CommandOption(
        '--cdp <url>',
        'use the running browser with this DevTools address, such as localhost:9222',
      ).conflicts(['profile', 'headed']),
    )
    .option('--timeout <seconds>', 'give up after this many seconds', parseSeconds, defaultSeconds);
}

const baseOption = (): CommandOption =>
  new CommandOption('--base <path>', 'the URL path that the folder is served at, such as /shop/');

/**
 * Loads a command's code only when it runs, so that the others start fast. Its `run` returns whether it
 * succeeded.
 */
function lazy<Arguments extends unknown[]>(
  load: () => Promise<{ run(...args: Arguments): Promise<boolean> }>,
): (...args: Arguments) => Promise<void> {
  return async (...args: Arguments): Promise<void> => {
    process.exitCode = (await (await load()).run(...args)) ? 0 : 1;
  };
}

const FOOTER = `
Exit status:
  0  success
  1  the call failed, or problems were found
  2  the command could not run

Commands that open a page need Chrome, Chromium or Edge. Set CHROME_PATH to
choose the browser.`;

export function createProgram(): Command {
  const program = new Command('menupan')
    .description("See, try and check any site's WebMCP tools.")
    .version(VERSION)
    .exitOverride()
    .showHelpAfterError('Add --help to see the usage.')
    .addHelpText('afterAll', FOOTER);

  withBrowserOptions(program.command('list'), 60)
    .description("show a page's tools, as an agent sees them")
    .argument('<url>', "the page's address")
    .option('--json', 'print the tools as JSON')
    .action(lazy(() => import('./commands/list.js')));

  withBrowserOptions(program.command('call'), 180)
    .description('call a tool and print its reply')
    .argument('<url>', "the page's address")
    .argument('<tool>', "the tool's name")
    .argument('[json]', 'the input as a JSON object, or - to read it from standard input', '{}')
    .option('-y, --yes', 'run the tool without asking: accept its dialogs and submit its form')
    .option('--json', 'print the reply on one line')
    .action(lazy(() => import('./commands/call.js')));

  withBrowserOptions(program.command('check'), 60)
    .description('find problems that make agents miss or misuse tools')
    .argument('<url|dir>', "a page's address, or a folder of built HTML")
    .option('--off <rule>', 'turn a rule off (repeat it, or use commas)', parseRules)
    .addOption(baseOption())
    .option('--json', 'print the findings as JSON')
    .action(lazy(() => import('./commands/check.js')));

  withBrowserOptions(program.command('suggest'), 60)
    .description("print HTML that turns a page's forms and content into tools")
    .argument('<url>', "the page's address")
    .action(lazy(() => import('./commands/suggest.js')));

  withBrowserOptions(program.command('mcp'), 180)
    .description("serve a site's tools to an MCP client, on standard input and output")
    .argument('<url>', 'the page to start on')
    .option('-y, --yes', 'allow every call without asking anyone')
    .action(lazy(() => import('./commands/mcp.js')));

  program
    .command('manifest')
    .description("write the list of a static site's tools into its .well-known folder")
    .argument('<dir>', 'the folder of the built site')
    .addOption(baseOption())
    .option('--name <text>', "the site's name")
    .option('--description <text>', "the site's description")
    .option('--json', 'print the manifest too')
    .action(lazy(() => import('./commands/manifest.js')));

  return program;
}
