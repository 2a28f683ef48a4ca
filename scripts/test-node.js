// Node 20's test runner takes no globs, and would run the fixtures and the browser tests.
import { spawnSync } from 'node:child_process';
import { globSync } from 'tinyglobby';

const files = globSync('test/**/*.test.js', { ignore: ['test/elements/**', '**/fixtures/**'] }).sort();
const options = ['--test', '--test-concurrency=2', '--test-reporter=spec'];
process.exitCode = spawnSync(process.execPath, [...options, ...files], { stdio: 'inherit' }).status ?? 1;
