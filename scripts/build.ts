import { chmodSync, rmSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { tsc } from './tsc.js';

rmSync('dist', { recursive: true, force: true });
tsc(['--project', 'tsconfig.build.json'], 'inherit');
// npm marks the command as executable only when it first links it, so a new build must do that itself.
chmodSync('dist/cli/src/bin.js', 0o755);

// Each step works on the compiler's output, and runs as it is imported.
for (const step of globSync('build/*.ts', { cwd: import.meta.dirname }).sort()) await import(`./${step}`);
