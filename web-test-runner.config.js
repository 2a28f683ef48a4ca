import { playwrightLauncher } from '@web/test-runner-playwright';
import { launchOptions } from './dist/cli/src/session/chromium.js';

const chromium = (name, native) =>
  Object.assign(playwrightLauncher({ launchOptions: launchOptions({ native }) }), { name });

export default {
  files: 'test/**/*.dom.test.js',
  nodeResolve: true,
  hostname: '127.0.0.1',
  concurrency: 1,
  browsers: [chromium('Chromium, native', true), chromium('Chromium, polyfill', false)],
  testFramework: { config: { timeout: 20_000 } },
};
