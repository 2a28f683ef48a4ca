import * as v from 'valibot';
import { RULE_CODES, type RuleCode } from '../../runtime/src/checks/codes.js';

export interface Options {
  /** Globs, relative to Vite's root, of the files that may declare tools. Default: every script under the root. */
  include?: string | string[];
  /** Globs of files that never declare tools, on top of `server`, `__tests__` and `__mocks__` folders and `*.{server,test,spec}.*`. */
  exclude?: string | string[];
  /** Globs of files whose every exported function is a tool, unless it is `@internal`. */
  usecases?: string | string[];
  /** The tsconfig to read types with, relative to Vite's root. Default: the project's own. */
  tsconfig?: string;
  /** The site's name and description in `.well-known/webmcp`, or `false` for no manifest. */
  manifest?: boolean | { name?: string; description?: string };
  /** Load the W3C polyfill in browsers without WebMCP. Default: `false`. */
  polyfill?: boolean;
  /** Origin-trial tokens, which Chrome and Edge need on a public site. */
  originTrial?: string | string[];
  /** Add the inspector to each page of the dev server. Default: `true`. */
  inspector?: boolean;
  /** Warnings fail the build. Default: `false`. */
  strict?: boolean;
  /** Turns description checks off by code, such as `{ 'vague-name': false }`. */
  checks?: Partial<Record<RuleCode, boolean>>;
}

/**
 * The options after `readOptions`. Every glob option is an array, and `checks` lists the codes that are off.
 */
export type Settings = v.InferOutput<typeof schema>;

type Optional<Output> = v.OptionalSchema<v.GenericSchema<unknown, Output>, Output & {}>;

const flag = (fallback: boolean): Optional<boolean> => v.optional(v.boolean('true or false'), fallback);

const stringList = (expected: string): Optional<string[]> =>
  v.optional(
    v.pipe(
      v.union([v.string(), v.array(v.string())], expected),
      v.transform((value) => [value].flat().flatMap((item) => item.trim() || [])),
    ),
    [],
  );

const globs = stringList("a glob or an array of globs, such as 'src/**/*.ts'");
const text = v.optional(v.string('text'));

/** Validates an object that may have only these keys. The message for any other key lists the right ones. */
const objectWithOnly = <Entries extends v.ObjectEntries>(
  entries: Entries,
  expected: string,
): v.GenericSchema<unknown, v.InferOutput<v.StrictObjectSchema<Entries, undefined>>> =>
  v.pipe(
    v.custom<v.InferInput<v.StrictObjectSchema<Entries, undefined>>>(
      (value) => !Array.isArray(value),
      expected,
    ),
    v.strictObject(entries, (issue) =>
      issue.expected === 'never' ? Object.keys(entries).join(', ') : expected,
    ),
  );

const site = objectWithOnly({ name: text, description: text }, 'false or { name, description }');

const schema = objectWithOnly(
  {
    include: globs,
    exclude: globs,
    usecases: globs,
    tsconfig: v.optional(v.string("the path of a tsconfig file, such as 'tsconfig.app.json'")),
    manifest: v.pipe(
      v.optional(v.unknown(), true),
      v.transform((value) => (value === true ? {} : value)),
      v.lazy((value) => (value === false ? v.literal(false) : site)),
    ),
    polyfill: flag(false),
    originTrial: stringList('a token or an array of tokens'),
    inspector: flag(true),
    strict: flag(false),
    checks: v.pipe(
      v.optional(
        objectWithOnly(
          Object.fromEntries(RULE_CODES.map((code) => [code, flag(true)])),
          "an object such as { 'vague-name': false }",
        ),
        {},
      ),
      v.transform((checks) => RULE_CODES.filter((code) => !checks[code])),
    ),
  },
  'an object',
);

/** Checks the options and fills in their defaults. It throws one error that names every wrong option. */
export function readOptions(options: Options): Settings {
  const result = v.safeParse(schema, options);
  if (result.success) return result.output;
  const faults = result.issues.map((issue) => {
    const path = v.getDotPath(issue);
    if (issue.expected === 'never') return `There is no option "${path}". Use one of: ${issue.message}.`;
    return `${path ? `Option "${path}"` : 'Its argument'} is ${issue.received}. Make it ${issue.message}.`;
  });
  throw new Error(`Menupan: webmcp() cannot use its options.\n${faults.join('\n')}`);
}
