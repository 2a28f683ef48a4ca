import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stringify } from '../../../../dist/runtime/src/call/result.js';
import { trimResult } from '../../../../dist/runtime/src/typed/result/trim.js';
import { extractEach } from '../../../support/typed-project.js';

const wide = Array.from({ length: 600 }, (_, index) => `field${index}?: string;`).join(' ');
const TYPES = `
interface User { id: number; name: string }
interface Admin extends User { rights: string[] }
interface Tree { user: User; children: Tree[] }
interface Wide { ${wide} a: { b: { c: { d: { user: User } } } } }
type Reply = { kind: 'own'; email: string } | { kind: 'other'; name: string };
type Deep = { meta: { own: true }; email: string } | { meta: { own: false } };
class Session { id = 1; private sessionToken = ''; protected salt = '' }
class Money { toJSON(): { amount: number } { return { amount: 1 }; } }`;

const user = { id: 1, name: 'Mina' };
const row = { ...user, passwordHash: 'x' };
const owned = { ...user, boss: undefined };
owned.boss = owned;
class Model {
  data = row;
  get id() {
    return 1;
  }
  get name() {
    return 'Mina';
  }
}
const nested = (value) => ({ a: { b: { c: { d: { user: value } } } } });

/** The declared type, what the function returns, and what the agent gets. */
const CASES = [
  ['User', row, user],
  ['Promise<User | null>', row, user],
  ['User | null', null, null],
  ['Omit<User, "name">', row, { id: 1 }],
  ['User & { passwordHash?: never }', row, user],
  ['User', new Model(), user],
  ['User', owned, user],
  ['User', { toJSON: () => row }, user],
  ['Session', { id: 1, sessionToken: 'x', salt: 'x' }, { id: 1 }],
  ['Money', { toJSON: () => ({ amount: 1, margin: 2 }) }, { amount: 1 }],
  ['{ at: Date; big: bigint }', { at: new Date(0), big: 1n }, { at: '1970-01-01T00:00:00.000Z', big: '1' }],
  ['User[]', [row], [user]],
  ['[User, number]', [row, 2, row], [user, 2]],
  ['Set<User>', new Set([row]), [user]],
  ['Map<string, User>', new Map([['a', row]]), { a: user }],
  ['Record<string, User>', { a: row }, { a: user }],
  ['Record<number, User>', [row], [user]],
  ['Record<`x-${string}`, number>', { 'x-a': 1, secret: 2 }, { 'x-a': 1 }],
  ['User | User[]', [row], [user]],
  ['User | Admin', { ...row, rights: ['all'] }, { ...user, rights: ['all'] }],
  ['Reply', { kind: 'other', name: 'Mina', email: 'x' }, { kind: 'other', name: 'Mina' }],
  ['Reply', { kind: 'new', name: 'Mina', email: 'x' }, { kind: 'new' }],
  ['Reply', { kind: 'other', name: null, email: 'x', age: 1 }, { kind: 'other', name: null }],
  ['User | { error: string }', { id: 1, name: null, passwordHash: 'x' }, { id: 1, name: null }],
  ['Deep', { meta: { own: false }, email: 'x' }, { meta: { own: false } }],
  [
    'Tree',
    { user: row, children: [{ user: row, children: [], x: 1 }] },
    { user, children: [{ user, children: [] }] },
  ],
  ['Wide', nested(row), nested(user)],
  [
    '{ a: any; b: unknown; c: Record<string, unknown> }',
    { a: row, b: row, c: row, d: 1 },
    { a: row, b: row, c: row },
  ],
  ['{ id: number; [key: string]: unknown }', row, row],
  ['{ reply: void }', { reply: row }, {}],
];

/** The same for a function's body, where the checker infers less than the code returns. */
const INFERRED = [
  ['return { total: 1, ...users };', { total: 1, mina: row }, { total: 1, mina: user }],
  ['return { ...users.mina, total: 1 };', { ...row, total: 1 }, { ...user, total: 1 }],
  [
    'let last; Object.values(users).forEach((one) => (last = one.id)); return { last };',
    { last: 1 },
    { last: 1 },
  ],
];

const found = await extractEach([
  ...CASES.map(([type]) => `${TYPES}\n/** Read it. @tool probe */ export function f(): ${type} { throw 0; }`),
  '// js\n/** Read it. @tool probe */ export function f() { const found = { id: 1 }; found.name = "Mina"; return found; }',
  ...INFERRED.map(
    ([body]) =>
      `${TYPES}\n/** Read it. @tool probe */ export function f(users: Record<string, User>) { ${body} }`,
  ),
]);

function sent(index, value) {
  assert.deepEqual(found[index].problems, []);
  const outline = JSON.parse(JSON.stringify(found[index].tools[0].binding.result));
  return JSON.parse(stringify(trimResult(value, outline)));
}

for (const [index, [type, value, expected]] of CASES.entries()) {
  test(`a result of type ${type} is sent as ${JSON.stringify(expected)}`, () => {
    assert.deepEqual(sent(index, value), expected);
  });
}

for (const [index, [body, value, expected]] of INFERRED.entries()) {
  test(`the result of "${body}" is sent as ${JSON.stringify(expected)}`, () => {
    assert.deepEqual(sent(CASES.length + 1 + index, value), expected);
  });
}

const indexOf = (type) => CASES.findIndex(([other]) => other === type);

test('an object literal in JavaScript keeps the keys that are added to it', () => {
  assert.deepEqual(sent(CASES.length, user), user);
});

test('a result that is circular, or an object where its type has none, is refused with the cause', () => {
  const tree = { user, children: [] };
  tree.children.push(tree, tree);
  assert.throws(() => sent(indexOf('Tree'), tree), /The action ran.*circular/);
  assert.throws(
    () => sent(indexOf('User'), { id: 1, name: row }),
    /result\.name is not of its declared type/,
  );
});
