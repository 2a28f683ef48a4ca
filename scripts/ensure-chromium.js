// Installs Chromium for the tests where there is none.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { findChromium } from '../dist/cli/src/session/chromium.js';

const run = (command) =>
  execSync(command, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });

// Ubuntu has /etc/debian_version too, but its chromium package is only a snap.
const isDebian =
  existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));

if (!findChromium()) {
  if (isDebian && process.getuid?.() === 0) run('apt-get update -qq && apt-get install -y -qq chromium');
  else run('npx playwright-core install chromium');
}
