import assert from 'node:assert/strict';
import { test } from 'node:test';
import { accept } from '../../../support/input.js';
import { extractEach } from '../../../support/typed-project.js';

const TYPES = `
export interface Profile {
  name: string;
  /** @default "public" */
  visibility?: 'public' | 'private';
}
export interface Account { name: string; profile: Profile }
export interface Paged<T> { name: T; /** @default 20 */ size?: number }
export interface Member extends Profile { role?: string }
export interface Patch extends Partial<Profile> { id?: string }
/** @default 20 */
export type Size = number;
export type DeepPartial<T> = { [K in keyof T]?: DeepPartial<T[K]> };
export type Optional<T, K extends keyof T> = Omit<T, K> & Partial<Pick<T, K>>;
export type Loosened<T> = T extends object ? { [K in keyof T]?: T[K] } : T;`;

const named = { name: 'Mina' };
const filled = { ...named, visibility: 'public' };

/** Parameters, what the function gets, and what the agent sends if that is not `named`. */
const CASES = [
  ['patch: Partial<Profile>', named],
  ['patch: Readonly<Partial<Profile>>', named],
  ['patch: Partial<Omit<Profile, "id">>', named],
  ['patch: Pick<Profile, "name" | "visibility">', named],
  ['patch: Partial<Profile> & Pick<Profile, "name">', named],
  ['patch: Optional<Profile, "visibility">', named],
  ['patch: Loosened<Profile>', named],
  ['patch: Patch', named],
  ['patch: DeepPartial<Account>', { profile: named }, { profile: named }],
  ['patches: Partial<Profile>[]', { patches: [named] }, { patches: [named] }],
  ['name: string, visibility?: Profile["visibility"]', named],
  ['name: string, size?: Size', named],
  ['input: { name: string; size?: Size | null }', named],
  ['profile: Profile', filled],
  ['profile: Member', filled],
  ['profile: Profile & { id?: string }', filled],
  ['input: Paged<string>', { ...named, size: 20 }],
  ['name: string, /** @default 5 */ size?: Size', { ...named, size: 5 }],
];

const imports = `import type { ${[...TYPES.matchAll(/^export \w+ (\w+)/gm)].map(([, name]) => name)} } from '../lib/types';`;
const found = await extractEach(
  CASES.map(
    ([parameters]) => `${imports}\n/** Update it. @tool probe */ export function f(${parameters}) {}`,
  ),
  { 'src/lib/types.ts': TYPES },
);

for (const [index, [parameters, expected, given = named]] of CASES.entries()) {
  test(`(${parameters}) gets ${JSON.stringify(expected)}`, () => {
    assert.deepEqual(found[index].problems, []);
    assert.deepEqual(accept(found[index].tools[0].inputSchema, given), expected);
  });
}
