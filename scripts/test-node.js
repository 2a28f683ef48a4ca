// Runs one suite of Node tests. Node 20's test runner takes no globs, so the files are listed here.
import { spawnSync } from 'node:child_process';
import { globSync } from 'tinyglobby';

const SUITES = {
  node: { patterns: ['test/**/*.test.js', '!test/apps/**', '!**/*.soak.test.js'] },
  soak: { patterns: ['test/**/*.soak.test.js'] },
  apps: { patterns: ['test/apps/*.test.js'] },
  vite7: {
    patterns: ['test/{vite-plugin,runtime/typed}/**/*.test.js', '!test/vite-plugin/extract/**'],
    env: { TEST_VITE: 'vite7' },
  },
};

const { patterns, env } = SUITES[process.argv[2]];
const files = globSync(patterns, { ignore: '**/*.dom.test.js' }).sort();
// Browser tests often wait, so it takes three files at a time to keep two cores busy.
const options = ['--test', '--test-concurrency=3', '--test-reporter=spec'];
const { status } = spawnSync(process.execPath, [...options, ...files], {
  stdio: 'inherit',
  env: { ...process.env, ...env },
});
process.exitCode = status ?? 1;
