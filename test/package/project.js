import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after } from 'node:test';
import { promisify } from 'node:util';
import { ROOT } from '../support/server.js';

const scratch = mkdtempSync(join(tmpdir(), 'menupan-package-'));
after(() => rmSync(scratch, { recursive: true, force: true }));

/** The environment of a user's shell, with an npm that asks the registry only for what it lacks. */
export const env = {
  // What `npm test` sets would tie a nested npm to this checkout.
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(config_(local_)?prefix|package_|lifecycle_)|NODE_TEST)/.test(name),
    ),
  ),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_update_notifier: 'false',
};

/** Resolves with what the command printed. */
export async function run(cwd, command, ...args) {
  try {
    return (await promisify(execFile)(command, args, { cwd, env })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  }
}

export function writeFiles(dir, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), text);
  }
}

/** A new folder outside the checkout, holding `files`. */
export function folderWith(files) {
  const dir = mkdtempSync(join(scratch, 'project-'));
  writeFiles(dir, files);
  return dir;
}

async function copyOfCheckout() {
  const dir = folderWith({});
  const files = await run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\0')) {
    if (file && existsSync(ROOT + file)) cpSync(ROOT + file, join(dir, file), { preserveTimestamps: true });
  }
  return dir;
}

/** Packs the current build. It does so in a copy, as npm 10 would rebuild the `dist` that other tests are reading. */
export async function pack() {
  const dir = await copyOfCheckout();
  cpSync(`${ROOT}dist`, join(dir, 'dist'), { recursive: true });
  symlinkSync(`${ROOT}node_modules`, join(dir, 'node_modules'));
  const report = await run(dir, 'npm', 'pack', '--ignore-scripts', '--json');
  const [{ filename, files }] = Object.values(JSON.parse(report));
  return { tarball: join(dir, filename), files: files.map(({ path }) => path) };
}

/** The URL of a repository that holds the checkout as it stands, with nothing built. */
export async function gitUrl() {
  const dir = await copyOfCheckout();
  await run(dir, 'git', 'init', '--quiet');
  await run(dir, 'git', 'add', '--all');
  await run(
    dir,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.invalid',
    'commit',
    '--quiet',
    '--message=Snapshot',
  );
  return `git+file://${dir}`;
}
