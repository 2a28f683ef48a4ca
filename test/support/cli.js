import assert from 'node:assert/strict';
import { execFile, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { findChromium } from '../../dist/cli/src/session/chromium.js';
import { pageWith, ROOT } from './server.js';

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

/** Runs the command. `child` is there at once, and the rest once it has ended. */
export function menupan(args, { env, input, cwd } = {}) {
  let child;
  const ended = new Promise((resolve) => {
    const options = { env: { ...process.env, ...env }, cwd };
    child = execFile(
      process.execPath,
      [`${ROOT}dist/cli/src/bin.js`, ...args],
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
  const dir = mkdtempSync(join(tmpdir(), 'menupan-cli-'));
  t.after(() => rmSync(dir, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), content);
  }
  return dir;
}

/** The findings of `menupan check`, each as "code tool". */
export async function findingsOf(...args) {
  const { status, stderr, json } = await menupan(['check', ...args, '--json']);
  assert.notEqual(status, 2, stderr);
  assert.equal(status, json().length ? 1 : 0);
  return json().map(({ code, tool = '', place, message, fix }) => {
    assert.ok(place && message && fix);
    return `${code} ${tool}`.trim();
  });
}

/** An environment whose browser gets these flags too and writes its process id to `pidFile`, with an empty `TMPDIR`. */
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
