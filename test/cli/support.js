import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { findChromium } from '../../dist/cli/src/browser.js';
import { pageWith, ROOT } from '../support/server.js';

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

/** An environment whose browser gets these flags too, and writes its process id to `pidFile`. */
export function wrappedBrowser(t, flags = '') {
  const dir = folderWith(t);
  const [CHROME_PATH, pidFile] = [join(dir, 'chrome'), join(dir, 'pid')];
  writeFileSync(CHROME_PATH, `#!/bin/sh\necho $$ > "${pidFile}"\nexec "${findChromium()}" ${flags} "$@"\n`, {
    mode: 0o755,
  });
  return { env: { CHROME_PATH }, pidFile };
}
