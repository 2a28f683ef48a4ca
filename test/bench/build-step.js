// One measurement of the build benchmark, in a process of its own: `node build-step.js <step> <root>`.
import assert from 'node:assert/strict';
import { subscribe } from 'node:diagnostics_channel';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const [step, root] = process.argv.slice(2);
const EDITS = 5;
const edited = join(root, 'src/tools/group0.ts');

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Renames a property of one tool's input, and times `derive`, which must return text that has the new name. */
async function timeEdits(derive) {
  const original = readFileSync(edited, 'utf8');
  const times = [];
  for (let edit = 0; edit < EDITS; edit++) {
    writeFileSync(edited, original.replace('query0:', `edited${edit}:`));
    let derived;
    times.push(await timed(async () => (derived = await derive())));
    assert.ok(JSON.stringify(derived).includes(`edited${edit}`));
  }
  writeFileSync(edited, original);
  return times.toSorted((a, b) => a - b)[EDITS >> 1];
}

/** The most memory that a process has had so far, in MB. Only Linux tells that of another process. */
function peakOf(pid) {
  try {
    return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;
  } catch {
    return 0;
  }
}

async function viteBuild(withPlugin) {
  const compilers = new Map();
  subscribe('child_process', ({ process: child }) => compilers.set(child, 0));
  const sample = () =>
    compilers.forEach((peak, child) => compilers.set(child, Math.max(peak, peakOf(child.pid))));
  setInterval(sample, 10).unref();

  rmSync(join(root, 'dist'), { recursive: true, force: true });
  const { build } = await import('vite');
  const cold = await timed(async () => {
    const plugins = withPlugin ? [(await import('menupan/vite')).default()] : [];
    await build({ root, configFile: false, logLevel: 'silent', plugins });
  });
  const compilerMegabytes = [...compilers.values()].reduce((sum, peak) => sum + peak, 0);
  const megabytes = process.resourceUsage().maxRSS / 1024;
  return { cold, megabytes, compilerMegabytes, compilers: compilers.size };
}

const config = {
  path: join(root, 'src/tools/*.ts'),
  tsconfig: join(root, 'tsconfig.json'),
  skipTypeCheck: true,
};
const generate = async () =>
  (await import('ts-json-schema-generator')).createGenerator(config).createSchema('*');

async function generatorEdits() {
  // At its fastest: its own compiler, given every source file that has not changed.
  const { createFormatter, createParser, createProgram, DEFAULT_CONFIG, SchemaGenerator } =
    await import('ts-json-schema-generator');
  const ts = createRequire(import.meta.resolve('ts-json-schema-generator'))('typescript');
  const full = { ...DEFAULT_CONFIG, ...config };
  let program = createProgram(full);
  const kept = await timeEdits(() => {
    const host = ts.createCompilerHost(program.getCompilerOptions());
    const [previous, read] = [program, host.getSourceFile];
    host.getSourceFile = (file, ...rest) =>
      (file !== edited && previous.getSourceFile(file)) || read(file, ...rest);
    program = ts.createProgram(previous.getRootFileNames(), previous.getCompilerOptions(), host, previous);
    return new SchemaGenerator(
      program,
      createParser(program, full),
      createFormatter(full),
      full,
    ).createSchema('*');
  });
  return { kept, again: await timeEdits(generate) };
}

async function extractorEdits() {
  const { createExtractor } = await import('../../dist/vite-plugin/src/extract/index.js');
  const files = readdirSync(join(root, 'src/tools')).map((name) => ({
    file: join(root, 'src/tools', name),
    usecase: false,
  }));
  const running = createExtractor({ root, aliases: {} });
  await running.extract(files);
  const edit = await timeEdits(() => running.extract(files, [edited]));
  await running.close();
  return { edit };
}

const steps = {
  plain: () => viteBuild(false),
  plugin: () => viteBuild(true),
  generator: async () => ({ cold: await timed(generate) }),
  'generator-edits': generatorEdits,
  'extractor-edits': extractorEdits,
};
console.log(JSON.stringify(await steps[step]()));
