import { playwrightLauncher } from '@web/test-runner-playwright';
import { findChromium } from './dist/cli/src/session/chromium.js';

const chromium = (name, args) =>
  Object.assign(playwrightLauncher({ launchOptions: { executablePath: findChromium(), args } }), { name });

export default {
  files: 'test/**/*.dom.test.js',
  nodeResolve: true,
  hostname: '127.0.0.1',
  concurrency: 1,
  browsers: [chromium('Chromium, native', ['--enable-features=WebMCP']), chromium('Chromium, polyfill', [])],
  testFramework: { config: { timeout: 20_000 } },
};
