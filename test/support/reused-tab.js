import { agentFor, newContext } from './hosts.js';
import { eventually } from './vite-project.js';

/** The tabs are not closed when a test ends. They close with their browser, after the file's last test. */
const WHOLE_FILE = { after() {} };

const tabs = new Map();

/**
 * Opens `url` as `open` does, but in the one tab that this test file keeps for `host`, because a new tab costs
 * several times as much as a navigation. Each test server has its own origin, so no storage is shared. A second
 * visit on one host replaces the first. Use `open` for a test that adds routes, init scripts or a clock.
 */
export async function visit(t, host, url) {
  if (!tabs.has(host)) tabs.set(host, await (await newContext(WHOLE_FILE, host)).newPage());
  const page = tabs.get(host);
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  t.after(async () => {
    for (const event of ['console', 'pageerror', 'response']) page.removeAllListeners(event);
    // A dev server's page would keep trying to reconnect. It may also reload just now, so this is retried.
    if (page.url() !== 'about:blank') await eventually(() => page.goto('about:blank'));
  });
  await page.goto(url);
  return { page, errors, agent: await agentFor(page, host) };
}
