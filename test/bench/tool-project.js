// A Vite project of any number of typed tools, ten to a file, for the build benchmark.
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const TYPES = `
/** A product code. @pattern ^[A-Z]{3}-\\d+$ */
export type Sku = string;
export type Currency = 'usd' | 'eur' | 'krw';
export interface Money { /** @minimum 0 */ amount: number; currency: Currency }
export interface Address { /** Street and number. */ street: string; city: string; zip: string; country?: string }
export interface Product { sku: Sku; /** Display name. */ name: string; price: Money; tags?: string[] }
export interface Page<T> { items: T[]; next: string | null }
`;

/** Each tool has an input and a result type of its own, so that the generator can be given the same types. */
const tool = (n) => `
export interface Input${n} {
  /** What to look for in list ${n}. */
  query${n}: string;
  /** How many. @minimum 1 @maximum 50 */
  limit?: number;
  sort: 'new' | 'cheap' | 'rank${n}';
  ${['shipTo: Address', 'skus: Sku[]', 'budget: Pick<Money, "amount">', 'lines: { sku: Sku; qty: number }[]'][n % 4]};
}
export interface Output${n} { total${n}: number; found: ${['Page<Product>', 'Product | null', 'Money'][n % 3]} }
/**
 * Search list ${n} of the catalogue for products that match a query.
 * @tool
 * @readonly
 */
export async function searchList${n}(input: Input${n}): Promise<Output${n}> {
  return (await fetch('/api/${n}', { method: 'POST', body: JSON.stringify(input) })).json();
}
`;

/** Writes the project into `root`, and returns the paths of its tool files. */
export function writeToolProject(root, count) {
  const write = (name, text) => (writeFileSync(join(root, name), text), join(root, name));
  mkdirSync(join(root, 'src/tools'), { recursive: true });
  mkdirSync(join(root, 'node_modules'));
  symlinkSync(
    fileURLToPath(new URL('../..', import.meta.url)),
    join(root, 'node_modules/menupan'),
    'junction',
  );
  const compilerOptions = {
    strict: true,
    target: 'es2022',
    module: 'esnext',
    moduleResolution: 'bundler',
    types: [],
  };
  write('tsconfig.json', JSON.stringify({ compilerOptions, include: ['src'] }));
  write('package.json', '{ "name": "shop", "type": "module" }');
  write('index.html', '<!doctype html><title>Shop</title><script type="module" src="/src/main.ts"></script>');
  write('src/types.ts', TYPES);

  const groups = Array.from({ length: Math.ceil(count / 10) }, (_, group) => group);
  const imports = groups.map((group) => `import * as group${group} from './tools/group${group}';\n`);
  write(
    'src/main.ts',
    `${imports.join('')}Object.assign(window, { actions: [${groups.map((group) => `group${group}`)}] });`,
  );
  return groups.map((group) => {
    const tools = Array.from({ length: 10 }, (_, index) => tool(group * 10 + index));
    return write(
      `src/tools/group${group}.ts`,
      `import type { Address, Money, Page, Product, Sku } from '../types';\n${tools.join('')}`,
    );
  });
}
