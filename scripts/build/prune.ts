// Removes the declarations that no public entry point leads to.
import { readFileSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { tsc } from '../tsc.js';

const entries: { types?: string }[] = Object.values(JSON.parse(readFileSync('package.json', 'utf8')).exports);
const roots = entries.flatMap(({ types }) => types ?? []);
const listed = tsc(['--ignoreConfig', '--listFilesOnly', '--module', 'nodenext', ...roots], 'pipe');
const reached = new Set(listed.split(/\r?\n/).map((file) => resolve(file)));

for (const file of globSync('dist/**/*.d.ts')) if (!reached.has(resolve(file))) rmSync(file);
