import { execSync, spawnSync } from 'node:child_process';

/** Installs those of these Debian packages that are missing. That takes root. */
export function ensurePackages(...names) {
  const isInstalled = (name) =>
    String(spawnSync('dpkg-query', ['-W', '-f=${Status}', name]).stdout).endsWith(' installed');
  const missing = names.filter((name) => !isInstalled(name)).join(' ');
  if (!missing) return;
  if (process.getuid?.() !== 0)
    throw new Error(`These tests need Debian packages. Run: sudo apt-get install ${missing}`);
  // Test files run side by side, and apt takes one at a time.
  execSync(`flock /tmp/menupan-apt.lock sh -c 'apt-get update -qq && apt-get install -y -qq ${missing}'`, {
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    stdio: ['ignore', 'ignore', 'inherit'],
  });
}
