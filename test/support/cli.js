import assert from 'node:assert/strict';
import { execFile, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { findChromium, launchOptions } from '../../dist/cli/src/session/chromium.js';
import { chromiumDriver } from '../../dist/cli/src/session/playwright.js';
import { pageWith, ROOT, serve } from './server.js';
import { tempFolder } from './temp-folder.js';
import { until } from './until.js';

/** A page that does not use Menupan. `tools` maps a name to the source of its `execute`. */
export const bareTools = (tools, body = '') =>
  pageWith(
    `<script>${Object.entries(tools)
      .map(
        ([name, execute]) =>
          `document.modelContext.registerTool({ name: '${name}', title: 'Title of ${name}', description: 'Description of ${name}.', inputSchema: { type: 'object' }, execute: ${execute} });`,
      )
      .join('\n')}</script>${body}`,
    { head: '' },
  );

/** Runs the command, and resolves when it ends. The promise has the running process as `child`. */
export function menupan(args, { env, input, cwd, nodeArgs = [] } = {}) {
  let child;
  const ended = new Promise((resolve) => {
    const options = { env: { ...process.env, ...env }, cwd };
    child = execFile(
      process.execPath,
      [...nodeArgs, `${ROOT}dist/cli/src/bin.js`, ...args],
      options,
      (error, stdout, stderr) =>
        resolve({ status: error ? error.code : 0, stdout, stderr, json: () => JSON.parse(stdout) }),
    );
    child.stdin.end(input);
  });
  return Object.assign(ended, { child });
}

/** A temporary folder with these files, removed when the test `t` ends. */
export function folderWith(t, files = {}) {
  const { root, write } = tempFolder(t, 'menupan-cli-');
  write(files);
  return root;
}

/** Runs the command, and asserts that it exits with 2, prints no result, and gives a reason that matches. */
export async function assertCannotRun(args, reason, options) {
  const { status, stdout, stderr } = await menupan(args, options);
  assert.deepEqual([status, stdout], [2, ''], args.join(' '));
  assert.match(stderr, reason);
  return stderr;
}

/** Asserts that each finding is complete, and shortens it to "code tool". */
export const summarise = (findings) =>
  findings.map(({ code, tool = '', place, message, fix }) => {
    assert.ok(place && message && fix);
    return `${code} ${tool}`.trim();
  });

/** The findings of `menupan check`, each as "code tool". */
export async function findingsOf(...args) {
  const { status, stderr, json } = await menupan(['check', ...args, '--json']);
  assert.notEqual(status, 2, stderr);
  assert.equal(status, json().length ? 1 : 0);
  return summarise(json());
}

/**
 * An environment whose browser gets these flags too and writes its process id to `pidFile`, with an empty
 * `TMPDIR`.
 */
export function wrappedBrowser(t, flags = '') {
  const dir = folderWith(t);
  const [CHROME_PATH, pidFile] = [join(dir, 'chrome'), join(dir, 'pid')];
  writeFileSync(CHROME_PATH, `#!/bin/sh\necho $$ > "${pidFile}"\nexec "${findChromium()}" ${flags} "$@"\n`, {
    mode: 0o755,
  });
  return { env: { CHROME_PATH, TMPDIR: folderWith(t) }, pidFile };
}

/** An ended process that nobody has reaped still takes signals, so `ps` is asked. */
export function isRunning(pid) {
  return /^\s*[^Z\s]/.test(spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).stdout);
}

/** A route that answers with `body`, and adds each request's query and body to `hits`. */
export const recording =
  (hits, body = '{}', type = 'application/json') =>
  async (request, response) => {
    hits.push((request.url.split('?')[1] ?? '') + (await text(request)));
    response.writeHead(200, { 'content-type': type }).end(body);
  };

/** A site with these routes, closed when the test `t` ends. Each request to `/hit` is added to its `hits`. */
export async function siteFor(t, routes) {
  const hits = [];
  const site = await serve({ routes: { '/hit': recording(hits), ...routes } });
  t.after(site.close);
  return { ...site, hits };
}

/** Starts a browser such as a person would have running. `cdp` is its DevTools address. It ends with `t`. */
export async function runningBrowser(t) {
  const { root, closers } = tempFolder(t, 'menupan-profile-');
  const options = launchOptions({ args: ['--remote-debugging-port=0'] });
  const context = await chromiumDriver().launchPersistentContext(root, options);
  closers.push(() => context.close());
  // Without a listener, Playwright would dismiss every dialog.
  context.on('dialog', () => {});
  const portFile = join(root, 'DevToolsActivePort');
  const port = await until(() => existsSync(portFile) && readFileSync(portFile, 'utf8').split('\n')[0]);
  return { context, cdp: `127.0.0.1:${port}` };
}

/** A page that does not use Menupan, with these whole descriptors. `execute` is given as source. */
export const describedTools = (tools, body = '') =>
  pageWith(
    `<script>${tools
      .map(
        ({ execute = '(input) => input', ...tool }) =>
          `document.modelContext.registerTool({ description: 'A tool.', ...${JSON.stringify(tool)}, execute: ${execute} });`,
      )
      .join('\n')}</script>${body}`,
    { head: '' },
  );
