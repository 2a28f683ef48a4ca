// Whole tasks on three real sites, through `menupan mcp` and through `@playwright/mcp`, with the same client.
// ROUNDS sets the number of runs, TASK picks tasks by a part of their name, and TRACE=1 prints each call.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findChromium, launchChromium } from '../../dist/cli/src/session/chromium.js';
import { ROOT } from '../support/server.js';
import { startAgent } from './tasks/agent.js';
import { django } from './tasks/django.js';
import { manual } from './tasks/manual.js';
import { wordpress } from './tasks/wordpress.js';

const ROUNDS = Number(process.env.ROUNDS ?? 3);
const dir = mkdtempSync(join(tmpdir(), 'menupan-bench-'));
const STATE = join(dir, 'state.json');

/** The peer sends no snapshot or code unasked. It asks for no consent, so neither does Menupan. */
async function startPeer(url, flags) {
  const lean = [
    '--snapshot-mode=none',
    '--codegen=none',
    '--headless',
    '--isolated',
    `--executable-path=${findChromium()}`,
  ];
  if (process.getuid?.() === 0) lean.push('--no-sandbox');
  const agent = await startAgent([`${ROOT}node_modules/@playwright/mcp/cli.js`, ...lean, ...flags], dir);
  await agent.client.callTool({ name: 'browser_navigate', arguments: { url } });
  return agent;
}

const SIDES = {
  ours: {
    script: 'menupan',
    start: (url, flags) => startAgent([`${ROOT}dist/cli/src/bin.js`, 'mcp', url, '--yes', ...flags], dir),
  },
  peer: { script: 'peer', start: startPeer },
  // By default the peer waits 500 ms after each action.
  hasty: { script: 'peer', start: (url, flags) => startPeer(url, [...flags, '--timeout-settle=0']) },
};

async function saveSignIn(site) {
  const browser = await launchChromium({ native: false });
  const page = await browser.newPage();
  await site.signIn(page);
  await page.context().storageState({ path: STATE });
  await browser.close();
}

/** Each run has a new browser, which is on the task's first page before the clock starts. */
async function run(task, site, { script, start }) {
  task.reset?.(site);
  const agent = await start(site.url + task.path, task.signedIn ? [`--storage-state=${STATE}`] : []);
  try {
    await agent.list();
    const began = performance.now();
    const reply = await task[script](agent);
    const ms = performance.now() - began;
    task.check(reply, site);
    return { ...agent.cost, all: agent.cost.lists + agent.cost.tokens, ms };
  } finally {
    await agent.client.close();
  }
}

function median(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

const COLUMNS = {
  tokens: ['all', 'peer'],
  'without lists': ['tokens', 'peer'],
  calls: ['calls', 'peer'],
  ms: ['ms', 'peer'],
  'ms, peer without waits': ['ms', 'hasty'],
};
const table = {};
const ratios = Object.fromEntries(Object.keys(COLUMNS).map((column) => [column, []]));

async function measure(task, site) {
  const runs = { ours: [], peer: [], hasty: [] };
  // The sides take turns, so that a busy moment slows them alike.
  for (let round = 0; round < ROUNDS; round++)
    for (const [name, side] of Object.entries(SIDES)) runs[name].push(await run(task, site, side));
  table[task.name] = {};
  for (const [column, [cost, other]] of Object.entries(COLUMNS)) {
    const [ours, theirs] = ['ours', other].map((side) =>
      Math.round(median(runs[side].map((one) => one[cost]))),
    );
    table[task.name][column] = `${ours} / ${theirs}`;
    ratios[column].push(ours / theirs);
  }
}

try {
  for (const { start, tasks } of [manual, django, wordpress]) {
    const chosen = tasks.filter(({ name }) => name.includes(process.env.TASK ?? ''));
    if (!chosen.length) continue;
    const site = await start();
    try {
      if (site.signIn) await saveSignIn(site);
      for (const task of chosen) await measure(task, site);
    } finally {
      await site.close();
    }
  }
} finally {
  rmSync(dir, { recursive: true });
}
table['Median ratio'] = Object.fromEntries(
  Object.entries(ratios).map(([column, each]) => [column, median(each).toFixed(2)]),
);
console.log(`Menupan / @playwright/mcp, on scripted paths (median of ${ROUNDS})`);
console.table(table);
