import { type Browser, chromium } from 'playwright-core';
import which from 'which';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];

/** The browser that `CHROME_PATH` names, else the first on PATH. */
export function findChromium(): string | undefined {
  return (
    process.env.CHROME_PATH ||
    COMMANDS.map((command) => which.sync(command, { nothrow: true })).find(Boolean) ||
    undefined
  );
}

export function launchChromium({ native = true } = {}): Promise<Browser> {
  return chromium.launch({
    executablePath: findChromium(),
    args: native ? ['--enable-features=WebMCP'] : [],
  });
}
