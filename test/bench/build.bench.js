// What the plugin adds to a cold `vite build` and to an edit, beside ts-json-schema-generator on the same types.
// Each run is a new process. Contenders take turns; figures are medians.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeToolProject } from './tool-project.js';

const ROUNDS = 5;
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'menupan-bench-')));
const median = (runs, key) => runs.map((run) => run[key]).toSorted((a, b) => a - b)[runs.length >> 1];
const run = (step, root) =>
  JSON.parse(execFileSync(process.execPath, [join(import.meta.dirname, 'build-step.js'), step, root]));

function measure(count) {
  const root = join(scratch, String(count));
  writeToolProject(root, count);
  const runs = { plain: [], plugin: [], generator: [] };
  for (let round = 0; round < ROUNDS; round++) {
    for (const step of Object.keys(runs)) runs[step].push(run(step, root));
  }
  assert.equal(
    JSON.parse(readFileSync(join(root, 'dist/.well-known/webmcp.json'), 'utf8')).tools.length,
    count,
  );
  return { ...runs, edits: run('generator-edits', root), edit: run('extractor-edits', root).edit };
}

const builds = {};
const edits = {};
const memory = {};
try {
  for (const count of [10, 100, 1000]) {
    const runs = measure(count);
    const [plain, plugin, generator] = ['plain', 'plugin', 'generator'].map((step) =>
      median(runs[step], 'cold'),
    );
    builds[`${count} tools`] = {
      'without, ms': Math.round(plain),
      'added, ms': Math.round(plugin - plain),
      'generator, ms': Math.round(generator),
      'ratio (goal 0.5)': Number(((plugin - plain) / generator).toFixed(2)),
    };
    edits[`${count} tools`] = {
      'ours, ms': Math.round(runs.edit),
      'generator again, ms': Math.round(runs.edits.again),
      'ratio (goal 0.1)': Number((runs.edit / runs.edits.again).toFixed(3)),
      'generator on a kept program, ms': Math.round(runs.edits.kept),
      'ratio to that': Number((runs.edit / runs.edits.kept).toFixed(3)),
    };
    const [own, compiler] = ['megabytes', 'compilerMegabytes'].map((key) => median(runs.plugin, key));
    memory[`${count} tools`] = {
      'without, MB': Math.round(median(runs.plain, 'megabytes')),
      'Vite and plugin, MB': Math.round(own),
      'compiler, MB': compiler ? Math.round(compiler) : 'Linux only',
      'sum of peaks, MB (goal 500)': Math.round(own + compiler),
    };
  }
  console.log('Cold build');
  console.table(builds);
  console.log('Deriving again after one edit, in a warm process');
  console.table(edits);
  console.log('Peak memory of a build');
  console.table(memory);

  const empty = join(scratch, 'none');
  writeToolProject(empty, 0);
  console.log(`Processes started for a project with no tools: ${run('plugin', empty).compilers}`);
} finally {
  rmSync(scratch, { recursive: true });
}
