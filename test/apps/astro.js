// Installs Astro and this package, as a user would, with a Node that Astro runs on.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, dirname } from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from '../support/server.js';
import { tempFolder } from '../support/temp-folder.js';

const ASTRO = 'astro@~7.5.3';
const LEAST_NODE = 24;

const run = promisify(execFile);

async function findNode() {
  if (Number.parseInt(process.versions.node) >= LEAST_NODE) return process.execPath;
  const prefix = `${ROOT}.tmp/node`;
  if (!existsSync(`${prefix}/bin/node`)) {
    await run('micromamba', [
      'create',
      '-y',
      '-p',
      prefix,
      '-c',
      'conda-forge',
      `nodejs>=${LEAST_NODE}`,
    ]).catch((cause) => {
      throw new Error(`The Astro test needs Node ${LEAST_NODE}, or micromamba to install it.`, { cause });
    });
  }
  return `${prefix}/bin/node`;
}

/** An Astro project, removed when the test `t` ends. */
export async function astroProject(t) {
  const { root, closers, write } = tempFolder(t, 'menupan-astro-');
  const node = await findNode();
  const env = {
    ...process.env,
    PATH: dirname(node) + delimiter + process.env.PATH,
    ASTRO_TELEMETRY_DISABLED: '1',
    NO_COLOR: '1',
  };
  const options = { cwd: root, env };
  write({ 'package.json': '{ "type": "module" }' });
  const packed = await run('npm', ['pack', '--ignore-scripts', '--silent', '--pack-destination', root], {
    cwd: ROOT,
  });
  const tarball = `./${packed.stdout.trim().split('\n').at(-1)}`;
  await run('npm', ['install', '--ignore-scripts', '--prefer-offline', ASTRO, tarball], options);
  const astro = 'node_modules/astro/bin/astro.mjs';

  return {
    root,
    write,
    /** Resolves with what the build has printed. */
    async build() {
      const { stdout, stderr } = await run(node, [astro, 'build'], options);
      return stdout + stderr;
    },
    /** Starts the dev server, and resolves with its origin. */
    dev() {
      const server = spawn(node, [astro, 'dev', '--host', '127.0.0.1', '--port', '0'], options);
      const ended = once(server, 'exit');
      closers.push(() => (server.kill(), ended));
      let printed = '';
      return new Promise((resolve, reject) => {
        server.stderr.on('data', (text) => (printed += text));
        server.stdout.on('data', (text) => {
          const origin = /http:\/\/127\.0\.0\.1:\d+(?=\D)/.exec((printed += text))?.[0];
          if (origin) resolve(origin);
        });
        ended.then(() => reject(new Error(printed)));
      });
    },
  };
}
