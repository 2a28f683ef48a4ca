// Where the full ts-json-schema-generator is right, with its own compiler and parser, the schemas must agree.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { createGenerator } from 'ts-json-schema-generator';
import { createProject } from '../../../support/typed-project.js';

const TYPES = {
  primitives: '{ a: string; b: number; c?: boolean; d: null }',
  'nullable primitives': '{ a: string | null; b: string | number }',
  literals: "{ a: 'z' | 'm' | 'a'; b: 3 | 1; c: 'only'; d: 'y' | 'x' | null }",
  enums: '{ a: Theme }',
  arrays: '{ a: string[]; b: Array<Line>; c: readonly number[][] }',
  'uniform tuples': '{ a: [number, number]; b: [string, ...string[]] }',
  records: '{ a: Record<string, number>; b: { [key: string]: Line } }',
  'discriminated unions': "{ a: { kind: 'card'; last4: string } | { kind: 'bank'; iban: string } }",
  intersections: 'Line & { note?: string }',
  inheritance: '{ a: Gift }',
  generics: '{ a: Page<Line> }',
  'utility types':
    "{ a: Partial<Line>; b: Pick<Gift, 'to'>; c: Omit<Line, 'qty'>; d: Required<Page<string>> }",
  'keys and indexed access': "{ a: keyof Line; b: Gift['to'] }",
  'conditional types': "{ a: 'x' extends string ? number : never }",
  dates: '{ a: Date; b: Date[] }',
};
const SHARED = `
enum Theme { Light = 'light', Dark = 'dark' }
interface Line {
  /**
   * Product code.
   * @pattern ^[a-z]+$
   * @minLength 2
   */
  sku: string;
  /**
   * @minimum 1
   * @maximum 9
   */
  qty: number;
}
interface Gift extends Line { to: string }
interface Page<T> { items: T[]; next?: string }
`;

const cases = Object.entries(TYPES);
const tools = cases.map(
  ([, type], n) =>
    `export type Case${n} = ${type};\n/** Run. @tool */\nexport function case${n}(input: Case${n}) {}`,
);
const project = createProject({ 'tools.ts': SHARED + tools.join('\n') });
after(() => project.close());
const ours = await project.extract(['tools.ts']);
const generator = createGenerator({
  path: project.path('tools.ts'),
  skipTypeCheck: true,
  expose: 'none',
  topRef: false,
});

/** Leaves out the differences that are meant: `const` is `enum`, and neither the dialect nor the order of `required` counts. */
const comparable = (schema) =>
  JSON.parse(JSON.stringify(schema), (key, node) => {
    if (key === '$schema' || key === 'definitions') return undefined;
    if (key === 'required') return node.toSorted();
    return node?.const === undefined ? node : { type: node.type, enum: [node.const] };
  });

for (const [n, [name]] of cases.entries()) {
  test(`${name} get the schema that the full generator gives them`, () => {
    assert.deepEqual(comparable(ours.tools[n].inputSchema), comparable(generator.createSchema(`Case${n}`)));
  });
}
