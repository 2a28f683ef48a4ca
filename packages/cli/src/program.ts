import { createRequire } from 'node:module';
import { Command, InvalidArgumentError, Option } from 'commander';
import { RULE_CODES } from '../../runtime/src/checks/codes.js';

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

const timeout = (seconds: number): Option =>
  new Option('--timeout <seconds>', 'give up on the browser after this long')
    .argParser(parseSeconds)
    .default(seconds);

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
  const { version } = createRequire(import.meta.url)('../../../package.json') as { version: string };
  const program = new Command('menupan')
    .description("See, try and check any site's WebMCP tools.")
    .version(version)
    .exitOverride()
    .showHelpAfterError('Add --help to see the usage.')
    .addHelpText('afterAll', FOOTER);

  program
    .command('list')
    .description("show a page's tools, as an agent sees them")
    .argument('<url>', 'the page')
    .option('--json', 'print the tools as JSON')
    .addOption(timeout(60))
    .action(lazy(() => import('./commands/list.js')));

  program
    .command('call')
    .description('call a tool and print its reply')
    .argument('<url>', 'the page')
    .argument('<tool>', "the tool's name")
    .argument('[json]', 'the input as a JSON object, or - to read it from standard input', '{}')
    .option('-y, --yes', 'consent: run a consequential tool, accept its dialogs, submit its form')
    .option('--json', 'print the reply on one line')
    .addOption(timeout(180))
    .action(lazy(() => import('./commands/call.js')));

  program
    .command('check')
    .description('find what will make agents miss or misuse tools')
    .argument('<url|dir>', 'a live page, or a folder of built HTML')
    .option('--off <rule>', 'turn a rule off (repeat it, or use commas)', parseRules)
    .addOption(base())
    .option('--json', 'print the findings as JSON')
    .addOption(timeout(60))
    .action(lazy(() => import('./commands/check.js')));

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
