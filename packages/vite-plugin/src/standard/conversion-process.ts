// Loads the project's Standard Schemas, and converts them to JSON Schema. `LibrarySchemas` runs this file as
// a child process, because the project's code may set timers or change globals.
import { createRequire } from 'node:module';
import { posix } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { type InlineConfig, type Plugin, runnerImport } from 'vite';
import { jsonSchemaOf } from '../../../runtime/src/standard/json-schema.js';
import type { StandardSchema } from '../../../runtime/src/standard/standard-schema.js';
import type { JsonSchema } from '../../../runtime/src/types.js';
import type { ImportableValue } from '../extract/contract.js';
import { sliceModule } from './slice.js';

export interface ConversionRequest {
  config: InlineConfig;
  schemas: ImportableValue[];
}

export type ConversionResult = { schema: JsonSchema } | { fault: string };

export interface ConversionReply {
  /** The results are in the order of the request's schemas. */
  results: ConversionResult[];
  /** The project's files that were run. */
  files: string[];
}

const ENTRY = 'menupan:schemas';
const SLICE = /[?&]menupan-slice=(\d+)-(true|false)/;

/** Returns Vite plugins that load a file with `?menupan-slice` cut down to the one schema that is asked for. */
function slicing(schemas: ImportableValue[]): Plugin[] {
  const asked = (id: string): ImportableValue | undefined => schemas[Number(SLICE.exec(id)?.[1])];
  return [
    {
      name: 'menupan:schemas',
      enforce: 'pre',
      // Vite transforms every package, because a linked one may be TypeScript, which Node cannot run.
      configEnvironment: (_name, { resolve }) => void (resolve && (resolve.external = [])),
      resolveId: (id) => (id === ENTRY ? `\0${ENTRY}` : undefined),
      load: (id) =>
        id === `\0${ENTRY}`
          ? 'await globalThis.menupanConvert((id) => import(/* @vite-ignore */ id));'
          : undefined,
      transform: (code, id) => asked(id) && `${code}\n${asked(id)!.exportStatement ?? ''}`,
    },
    {
      name: 'menupan:slice',
      enforce: 'post',
      transform(code, id) {
        return (
          asked(id) &&
          sliceModule(code, this.parse(code), asked(id)!.exportName, SLICE.exec(id)![2] === 'true')
        );
      },
    },
  ];
}

async function convertAll({ config, schemas }: ConversionRequest): Promise<ConversionReply> {
  const results: ConversionResult[] = [];
  const menupanConvert = async (load: (id: string) => Promise<Record<string, unknown>>): Promise<void> => {
    for (const [index, { file, exportName, path }] of schemas.entries()) {
      const attempt = async (withCallbacks: boolean): Promise<ConversionResult> => {
        const module = await load(`${posix.join('/@fs', file)}?menupan-slice=${index}-${withCallbacks}`);
        const schema = [exportName, ...path].reduce((value, key) => value[key] as typeof value, module);
        return { schema: await convertSchema(schema as unknown as StandardSchema, file) };
      };
      // A ReferenceError may mean that a callback did run, as in `z.lazy`, and needs code that was left out.
      const retry = (error: unknown): Promise<ConversionResult> =>
        error instanceof ReferenceError ? attempt(true) : Promise.reject(error);
      results.push(
        await attempt(false)
          .catch(retry)
          .catch((error) => ({ fault: String(error?.message ?? error) })),
      );
    }
  };
  // `runnerImport` closes its runner once the entry has run, so the entry calls back while it can still
  // import.
  Object.assign(globalThis, { menupanConvert });
  const { dependencies } = await runnerImport(ENTRY, {
    ...config,
    logLevel: 'silent',
    plugins: slicing(schemas),
  });
  return { results, files: dependencies };
}

async function convertSchema(schema: StandardSchema, file: string): Promise<JsonSchema> {
  const described = '_zod' in schema && !schema['~standard'].jsonSchema ? withZodCore(schema, file) : schema;
  const first = jsonSchemaOf(described, 'input');
  // A computed default, such as an id or the time, must not be published. It differs in a second conversion.
  await delay(2);
  dropChangingDefaults(first, jsonSchemaOf(described, 'input'));
  return JSON.parse(JSON.stringify(first));
}

/** Adds the conversion to a schema of zod/mini or of zod before 4.2, which keep it in a separate function. */
function withZodCore(schema: StandardSchema, file: string): StandardSchema {
  const { toJSONSchema } = createRequire(file)('zod/v4/core');
  const input = ({ libraryOptions }: { libraryOptions?: object }): JsonSchema =>
    toJSONSchema(schema, { ...libraryOptions, io: 'input' });
  return { '~standard': { ...schema['~standard'], jsonSchema: { input, output: input } } };
}

function dropChangingDefaults(schema: JsonSchema, again: JsonSchema | undefined): void {
  for (const [key, value] of Object.entries(schema)) {
    if (isDeepStrictEqual(value, again?.[key])) continue;
    if (key === 'default') delete schema.default;
    else if (typeof value === 'object' && value)
      dropChangingDefaults(value as JsonSchema, again?.[key] as JsonSchema);
  }
}

// A module may start work as it loads, such as a request. If that work fails, the schema is still good.
process.on('unhandledRejection', () => {});
process.once('message', (request: ConversionRequest) => {
  const failed = (error: Error): ConversionReply => ({
    results: request.schemas.map(() => ({ fault: error.message })),
    files: [],
  });
  void convertAll(request)
    .catch(failed)
    .then((result) => process.send!(result, () => process.exit()));
});
