import { execFileSync, type StdioOptions } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const bin = join(dirname(createRequire(import.meta.url).resolve('typescript/package.json')), 'bin/tsc');

export function tsc(parameters: string[], stdio: StdioOptions): string {
  return execFileSync(process.execPath, [bin, ...parameters], { stdio, encoding: 'utf8' });
}
