import { existsSync } from 'node:fs';
import type { Finding } from '../../../runtime/src/checks/index.js';
import { hasScheme, parseAddress } from '../address.js';
import { formatFindings } from '../findings.js';
import { checkFolder } from '../folder/check-folder.js';
import { print, printJson } from '../terminal.js';

interface Options {
  off?: string[];
  base?: string;
  json?: boolean;
  timeout: number;
}

/** A mistyped `dist` is a missing folder, not a host to look up. */
const isAddress = (target: string): boolean =>
  hasScheme(target) || (!existsSync(target) && /^(localhost\b|\[|[^./\\]+(\.[^./\\]+|:\d))/i.test(target));

async function examine(target: string, { base, timeout }: Options): Promise<Finding[]> {
  if (!isAddress(target)) return checkFolder(target, base);
  const { checkPage } = await import('../live/check-page.js');
  return checkPage(parseAddress(target), timeout);
}

export async function run(target: string, options: Options): Promise<boolean> {
  const findings = (await examine(target, options)).filter(({ code }) => !options.off?.includes(code));
  if (options.json) printJson(findings);
  else print(formatFindings(findings));
  return !findings.length;
}
