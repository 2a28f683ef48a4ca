import * as v from 'valibot';
import { RULE_CODES, type RuleCode } from '../../runtime/src/checks/codes.js';

/**
 * The options of `menupan/vite` and `menupan/astro`. Paths and globs are relative to Vite's `root`. An unknown
 * option, or a value of the wrong type, makes `webmcp()` throw an error that says what to write instead.
 */
export interface Options {
  /**
   * The files that are searched for `@tool`, as one glob or several. By default, every script under the root is
   * searched. A glob may lead out of the root, as `'../shared/**'` does.
   */
  include?: string | string[];
  /**
   * Files that never declare tools, even if `include` or `usecases` matches them. These are always excluded:
   * `server`, `node_modules`, `__tests__` and `__mocks__` folders, `*.{server,test,spec}.*`, and Vite's `outDir`
   * and `publicDir`.
   */
  exclude?: string | string[];
  /**
   * Files in which every exported function is a tool without a `@tool` tag, such as `'src/usecase/**'`. Tag a
   * function `@internal` to leave it out. By default there are none.
   */
  usecases?: string | string[];
  /**
   * The tsconfig that says where the tools' types are found. The build fails if the file does not exist. By
   * default, each file uses its nearest tsconfig or jsconfig, and a project needs neither.
   */
  tsconfig?: string;
  /**
   * The site's name and description for the manifest, which lists every tool at `.well-known/webmcp` and is
   * linked from each page. `false` leaves out both the manifest and the link.
   * @default true
   */
  manifest?: boolean | { name?: string; description?: string };
  /**
   * Whether a browser without WebMCP loads the W3C polyfill. Every visitor then downloads it and the tools'
   * descriptions, and only an agent that runs inside the page can call them.
   * @default false
   */
  polyfill?: boolean;
  /**
   * One origin-trial token or several, which Chrome and Edge need before they turn WebMCP on for a public site.
   * Each is written into the head of every page that the build produces.
   */
  originTrial?: string | string[];
  /**
   * Whether the dev server adds the inspector to each page, so that you can call the tools by hand in any
   * browser. This option has no effect on a build.
   * @default true
   */
  inspector?: boolean;
  /**
   * Whether Menupan's warnings fail the build, as its errors do.
   * @default false
   */
  strict?: boolean;
  /**
   * Turns checks of the tools' names and descriptions off by code, as in `{ 'vague-name': false }`. A warning
   * shows its code in brackets. By default, every check is on.
   */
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
  throw new Error(`Menupan: the options of webmcp() are not valid.\n${faults.join('\n')}`);
}
