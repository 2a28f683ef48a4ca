import { existsSync } from 'node:fs';
import type { Finding } from '../../../runtime/src/checks/index.js';
import { hasScheme, parseAddress } from '../address.js';
import { formatFindings } from '../findings.js';
import { checkFolder } from '../folder/check-folder.js';
import { print, printJson } from '../terminal.js';
import type { VisitOptions } from '../visit.js';

interface CheckCommandOptions extends VisitOptions {
  off?: string[];
  base?: string;
  json?: boolean;
}

/**
 * A plain word is never an address, so a mistyped `dist` is reported as a missing folder and not looked up as
 * a host.
 */
const isAddress = (target: string): boolean =>
  hasScheme(target) || (!existsSync(target) && /^(localhost\b|\[|[^./\\]+(\.[^./\\]+|:\d))/i.test(target));

async function checkTarget(target: string, options: CheckCommandOptions): Promise<Finding[]> {
  if (isAddress(target)) {
    if (options.base) throw new Error('--base has no effect on an address. Leave it out, or give a folder.');
    const { checkPage } = await import('../live/check-page.js');
    return checkPage(parseAddress(target), options);
  }
  if (options.storageState || options.profile || options.headed || options.cdp) {
    throw new Error(
      'A folder is checked without a browser, so --storage-state, --profile, --headed and --cdp have no effect. ' +
        "Leave them out, or give a page's address.",
    );
  }
  return checkFolder(target, options.base);
}

export async function run(target: string, options: CheckCommandOptions): Promise<boolean> {
  const findings = (await checkTarget(target, options)).filter(({ code }) => !options.off?.includes(code));
  if (options.json) printJson(findings);
  else print(formatFindings(findings));
  return !findings.length;
}
