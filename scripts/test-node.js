// Node 20's test runner takes no globs, and would run the helpers and the tests that need a DOM.
// With no argument, this runs all but `test/apps`, which needs other programs.
import { spawnSync } from 'node:child_process';
import { globSync } from 'tinyglobby';

const [folder] = process.argv.slice(2);
const ignore = ['**/*.dom.test.js', ...(folder ? [] : ['test/apps/**'])];
const files = globSync(`${folder ?? 'test'}/**/*.test.js`, { ignore }).sort();
const options = ['--test', '--test-concurrency=2', '--test-reporter=spec'];
process.exitCode = spawnSync(process.execPath, [...options, ...files], { stdio: 'inherit' }).status ?? 1;
