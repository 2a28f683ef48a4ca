import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { bareTools, isRunning, menupan, siteFor, wrappedBrowser } from '../support/cli.js';
import { until } from '../support/until.js';
import { SIDE_BY_SIDE } from '../support/side-by-side.js';

const PAGE = bareTools({ spin: `async () => { await fetch('/hit?spin'); for (;;); }` });
const SECONDS = 777;

/** Runs in the command's process, where SIGUSR2 then makes the timer for `--timeout` fire early. */
const FAKE_CLOCK = `
  const realSetTimeout = setTimeout;
  globalThis.setTimeout = (callback, milliseconds, ...args) => {
    if (milliseconds === ${SECONDS * 1000}) process.once('SIGUSR2', callback);
    return realSetTimeout(callback, milliseconds, ...args);
  };`;

const options = { ...SIDE_BY_SIDE, skip: process.platform === 'win32' };

describe('no browser or temporary file outlives the command, even with a frozen page', options, () => {
  for (const [ending, signal, expectedStatus, cause] of [
    ['a time-out', 'SIGUSR2', 2, `after ${SECONDS} s.`],
    ['SIGINT', 'SIGINT', 130, 'Interrupted.'],
    ['SIGTERM', 'SIGTERM', 143, 'Interrupted.'],
  ]) {
    test(`after ${ending}`, async (t) => {
      const { url, hits } = await siteFor(t, { '/': PAGE });
      const { env, pidFile } = wrappedBrowser(t);
      const nodeArgs = ['--import', `data:text/javascript,${encodeURIComponent(FAKE_CLOCK)}`];
      const run = menupan(['call', url, 'spin', '--timeout', String(SECONDS)], { env, nodeArgs });
      await until(() => hits.length, 60_000);
      run.child.kill(signal);
      const { status, stderr } = await run;
      assert.equal(status, expectedStatus);
      assert.ok(stderr.includes(`${cause} "spin" was called, and may have run`), stderr);
      const pid = Number(readFileSync(pidFile, 'utf8'));
      await until(() => !isRunning(pid));
      assert.deepEqual(readdirSync(env.TMPDIR), []);
    });
  }
});
