import { homedir } from 'node:os';
import { posix, win32 } from 'node:path';
import type { Browser, LaunchOptions } from 'playwright-core';
import which from 'which';
import { chromiumDriver, defaultChromiumFlags } from './playwright.js';

const COMMANDS = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
  'microsoft-edge',
];

/**
 * Chromium starts a renderer for its address bar's suggestions in every window, even a headless one, and
 * keeps a spare renderer too. An agent needs neither, and they take about a third of the CPU time of opening
 * a page. The spare can also die together with a crashed tab, and a new tab that is given it then never
 * opens.
 */
const UNNEEDED_FEATURES = ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'SpareRendererForSitePerProcess'];

/** Where installers put a browser without adding it to PATH. */
export function usualPlaces(platform: NodeJS.Platform, env: NodeJS.ProcessEnv): string[] {
  if (platform === 'darwin') {
    return ['Google Chrome', 'Chromium', 'Google Chrome Canary', 'Microsoft Edge'].flatMap((app) =>
      ['/', homedir()].map((root) => posix.join(root, `Applications/${app}.app/Contents/MacOS/${app}`)),
    );
  }
  if (platform !== 'win32') return [];
  const roots = [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA].filter(
    (root) => root !== undefined,
  );
  return [
    'Google/Chrome/Application/chrome.exe',
    'Chromium/Application/chrome.exe',
    'Google/Chrome SxS/Application/chrome.exe',
    'Microsoft/Edge/Application/msedge.exe',
  ].flatMap((path) => roots.map((root) => win32.join(root, path)));
}

const findProgram = (command: string): string | undefined =>
  which.sync(command, { nothrow: true }) ?? undefined;

/**
 * The browser that `CHROME_PATH` names, else the first on PATH, in its usual place, or downloaded by
 * Playwright.
 */
export function findChromium(): string | undefined {
  const named = process.env.CHROME_PATH;
  if (named) return findProgram(named) ?? named;
  const installed = [...COMMANDS, ...usualPlaces(process.platform, process.env)]
    .map(findProgram)
    .find(Boolean);
  return installed ?? findProgram(chromiumDriver().executablePath());
}

/**
 * Chromium obeys only the last flag of each name, so these flags extend Playwright's lists instead of
 * replacing them.
 */
function featureFlags(hasWebMcp: boolean): string[] {
  const defaults = defaultChromiumFlags();
  const enable = defaults.find((flag) => flag.startsWith('--enable-features='));
  const disable = defaults.find((flag) => flag.startsWith('--disable-features='));
  return [
    ...(hasWebMcp ? [enable ? `${enable},WebMCP` : '--enable-features=WebMCP'] : []),
    ...(disable ? [[disable, ...UNNEEDED_FEATURES].join(',')] : []),
  ];
}

/** Playwright's launch options. Add `native: false` for a browser without WebMCP. */
type ChromiumOptions = LaunchOptions & { native?: boolean };

/** Completes Playwright's options with the browser to start and its flags. */
export function launchOptions({ native = true, args = [], ...options }: ChromiumOptions = {}): LaunchOptions {
  const executablePath = findChromium();
  if (!executablePath) {
    throw new Error(
      'No Chrome or Chromium was found. Install one and put it on PATH, or set CHROME_PATH to it.',
    );
  }
  if (!findProgram(executablePath)) {
    throw new Error(
      `CHROME_PATH is "${executablePath}", which is not a program. Set it to Chrome's or Chromium's executable.`,
    );
  }
  return {
    executablePath,
    // Chromium refuses to start as root with its sandbox on.
    chromiumSandbox: process.getuid?.() !== 0,
    // Playwright itself turns off background networking, component updates and sync.
    args: ['--disable-quic', '--no-pings', ...featureFlags(native), ...args],
    ...options,
  };
}

/** Starts a headless browser with an empty profile. */
export async function launchChromium(options?: ChromiumOptions): Promise<Browser> {
  return chromiumDriver().launch(launchOptions(options));
}
