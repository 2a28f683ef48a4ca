// npm runs this when it packs the package or installs it from git, and also before each `npx menupan` in a clone.
// That last build would delete `dist` under a demo that is running, so it is skipped once there is one to use.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const isRunningBuiltCommand = process.env.npm_command === 'exec' && existsSync('dist');
if (!isRunningBuiltCommand) execSync('npm run build', { stdio: 'inherit' });
