// Runs as a process of its own, because it runs the project's code, which may set timers or change globals.
import { createRequire } from 'node:module';
import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { type InlineConfig, type Plugin, runnerImport } from 'vite';
import { jsonSchemaOf } from '../../../runtime/src/standard/json-schema.js';
import type { StandardSchema } from '../../../runtime/src/standard/standard-schema.js';
import type { JsonSchema } from '../../../runtime/src/types.js';
import type { Reference } from '../extract/contract.js';
import { slice } from './slice.js';

export interface DescribeRequest {
  config: InlineConfig;
  schemas: Reference[];
}

export type Description = { schema: JsonSchema } | { fault: string };

export interface DescribeReply {
  /** One for each schema that was asked about. */
  descriptions: Description[];
  /** The project's files that were run. */
  files: string[];
}

const ENTRY = 'menupan:schemas';
const SLICE = /[?&]menupan-slice=(\d+)-(true|false)/;

function slicing(schemas: Reference[]): Plugin[] {
  const asked = (id: string): Reference | undefined => schemas[Number(SLICE.exec(id)?.[1])];
  return [
    {
      name: 'menupan:schemas',
      enforce: 'pre',
      // A linked package of the workspace may be TypeScript, which Node cannot run.
      configEnvironment: (_name, { resolve }) => void (resolve && (resolve.external = [])),
      resolveId: (id) => (id === ENTRY ? `\0${ENTRY}` : undefined),
      load: (id) =>
        id === `\0${ENTRY}`
          ? 'await globalThis.menupanDescribe((id) => import(/* @vite-ignore */ id));'
          : undefined,
      transform: (code, id) => asked(id) && `${code}\n${asked(id)!.addition ?? ''}`,
    },
    {
      name: 'menupan:slice',
      enforce: 'post',
      transform(code, id) {
        return (
          asked(id) && slice(code, this.parse(code), asked(id)!.exportName, SLICE.exec(id)![2] === 'true')
        );
      },
    },
  ];
}

async function answer({ config, schemas }: DescribeRequest): Promise<DescribeReply> {
  const descriptions: Description[] = [];
  const menupanDescribe = async (load: (id: string) => Promise<Record<string, unknown>>): Promise<void> => {
    for (const [index, { file, exportName, path }] of schemas.entries()) {
      const attempt = async (withCallbacks: boolean): Promise<Description> => {
        const module = await load(`/@fs/${file.replace(/^\//, '')}?menupan-slice=${index}-${withCallbacks}`);
        const schema = [exportName, ...path].reduce((value, key) => value[key] as typeof value, module);
        return { schema: await describe(schema as unknown as StandardSchema, file) };
      };
      const retry = (error: unknown): Promise<Description> =>
        error instanceof ReferenceError ? attempt(true) : Promise.reject(error);
      descriptions.push(
        await attempt(false)
          .catch(retry)
          .catch((error) => ({ fault: String(error?.message ?? error) })),
      );
    }
  };
  Object.assign(globalThis, { menupanDescribe });
  const { dependencies } = await runnerImport(ENTRY, {
    ...config,
    logLevel: 'silent',
    plugins: slicing(schemas),
  });
  return { descriptions, files: dependencies };
}

async function describe(schema: StandardSchema, file: string): Promise<JsonSchema> {
  const described = '_zod' in schema && !schema['~standard'].jsonSchema ? withZodCore(schema, file) : schema;
  const first = jsonSchemaOf(described, 'input');
  // A default that is computed, such as an id or the time, comes out differently a moment later.
  await delay(2);
  dropChangingDefaults(first, jsonSchemaOf(described, 'input'));
  return JSON.parse(JSON.stringify(first));
}

/** zod/mini and zod before 4.2 keep the conversion apart from the schema. */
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

// What the project's modules start as they load, such as a request, may fail without harm to a schema.
process.on('unhandledRejection', () => {});
process.once('message', (question: DescribeRequest) => {
  const failed = (error: Error): DescribeReply => ({
    descriptions: question.schemas.map(() => ({ fault: error.message })),
    files: [],
  });
  void answer(question)
    .catch(failed)
    .then((result) => process.send!(result, () => process.exit()));
});
