import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { globSync } from 'tinyglobby';
import { folderWith, gitUrl, pack, run } from '../package/project.js';
import { ROOT } from '../support/server.js';

test('npm builds and installs from a git URL the same files as the tarball holds', async () => {
  const project = folderWith({ 'package.json': '{ "private": true }' });
  const installed = join(project, 'node_modules/menupan');
  const [{ files }] = await Promise.all([
    pack(),
    gitUrl().then((url) => run(project, 'npm', 'install', '--allow-git=root', url)),
  ]);
  const found = globSync('**', { cwd: installed, dot: true, ignore: 'node_modules' });
  assert.deepEqual(found.sort(), files.toSorted());
  const differs = (file) => !readFileSync(join(installed, file)).equals(readFileSync(ROOT + file));
  assert.deepEqual(files.filter(differs), []);
});
