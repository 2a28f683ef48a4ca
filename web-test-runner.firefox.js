import { chromeLauncher } from '@web/test-runner';
import which from 'which';
import config from './web-test-runner.config.js';

const executablePath =
  process.env.FIREFOX_PATH || which.sync('firefox-esr', { nothrow: true }) || which.sync('firefox');

// Despite its name, this launcher drives whatever Puppeteer does.
const firefox = chromeLauncher({ launchOptions: { browser: 'firefox', executablePath, args: [] } });

export default { ...config, browsers: [Object.assign(firefox, { name: 'Firefox, polyfill' })] };
