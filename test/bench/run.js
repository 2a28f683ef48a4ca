// Runs each benchmark in a process of its own. `npm run bench -- forms` runs one.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

const wanted = process.argv.slice(2);
for (const file of readdirSync(import.meta.dirname).sort()) {
  const [name, kind] = file.split('.');
  if (kind !== 'bench' || (wanted.length && !wanted.includes(name))) continue;
  console.log(`\n# ${name}`);
  execFileSync(process.execPath, [join(import.meta.dirname, file)], { stdio: 'inherit' });
}
