import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import Ajv from 'ajv/dist/2020.js';
import { createExtractor } from '../../dist/vite-plugin/src/extract/index.js';

const checkout = fileURLToPath(new URL('../..', import.meta.url));

/** A scratch project with the schema libraries and menupan installed, and an extractor on it. */
export function createProject(files, options = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'menupan 타입 ')));
  const path = (name) => join(root, name).replaceAll('\\', '/');
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), typeof content === 'string' ? content : JSON.stringify(content));
    return path(name);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  mkdirSync(path('node_modules'), { recursive: true });
  for (const name of ['zod', 'valibot', 'arktype']) {
    symlinkSync(join(checkout, 'node_modules', name), path(`node_modules/${name}`), 'junction');
  }
  symlinkSync(checkout, path('node_modules/menupan'), 'junction');

  const extractor = createExtractor({
    root,
    aliases: {},
    ...(typeof options === 'function' ? options(path) : options),
  });
  return {
    root,
    path,
    write,
    remove(name) {
      rmSync(path(name));
      return path(name);
    },
    /** Files under a `usecase` folder count as matched by the `usecases` option. */
    extract: (names, changed) =>
      extractor.extract(
        names.map((name) => ({ file: path(name), usecase: name.includes('usecase/') })),
        changed,
      ),
    async close() {
      await extractor.close();
      rmSync(root, { recursive: true });
    },
  };
}

/** Extracts once, from the files that are neither JSON nor under `lib/`. */
export async function extractFrom(files, options) {
  const project = createProject(files, options);
  try {
    const found = await project.extract(
      Object.keys(files).filter((name) => !/lib\/|\.json$|\.d\.ts$/.test(name)),
    );
    const of = (name) => ({
      tools: found.tools.filter(({ file }) => file === project.path(name)),
      problems: found.problems.filter(({ file }) => file === project.path(name)),
    });
    return { ...found, of };
  } finally {
    await project.close();
  }
}

/** Extracts each source as a file of its own, in one run of the compiler. Every `@tool NAME` gets a distinct name. */
export async function extractEach(sources, shared = {}) {
  const names = sources.map(
    (source, index) => `src/tools/case${index}.${source.startsWith('// js') ? 'js' : 'ts'}`,
  );
  const files = sources.map((source, index) => [
    names[index],
    source.replace('@tool probe', `@tool probe${index}`),
  ]);
  const { of } = await extractFrom({ ...shared, ...Object.fromEntries(files) });
  return names.map(of);
}

// In 2020-12 a format only annotates.
const ajv = new Ajv({
  allowUnionTypes: true,
  strictTypes: false,
  strictTuples: false,
  validateFormats: false,
  // Most schemas are used a few times, so optimising their code costs more than it saves.
  code: { optimize: false },
});

/** Judges by Ajv, which the product does not use. It throws on a schema that is not valid 2020-12. */
export function accepts(schema, value) {
  return ajv.compile(schema)(value);
}
