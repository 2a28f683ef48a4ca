import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launchChromium, usualPlaces } from '../../../dist/cli/src/session/chromium.js';
import { assertCannotRun, folderWith, siteFor } from '../../support/cli.js';

test('browsers are looked for where macOS and Windows install them', () => {
  assert.ok(
    usualPlaces('darwin', {}).includes('/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'),
  );
  assert.equal(
    usualPlaces('win32', { PROGRAMFILES: 'C:\\Programs' })[0],
    'C:\\Programs\\Google\\Chrome\\Application\\chrome.exe',
  );
});

test('a missing browser is explained', async (t) => {
  const args = ['list', (await siteFor(t)).url];
  await assertCannotRun(args, /CHROME_PATH is .* not a program/, { env: { CHROME_PATH: '/no/such/chrome' } });
  // On macOS and Windows, an installed browser is found even without PATH.
  if (usualPlaces(process.platform, process.env).length) return;
  const env = { CHROME_PATH: '', PATH: '', PLAYWRIGHT_BROWSERS_PATH: folderWith(t) };
  await assertCannotRun(args, /No Chrome or Chromium/, { env });
});

test("the browser keeps Playwright's own feature settings, and loads no page for its address bar", async (t) => {
  // Chromium reveals its command line only with this flag.
  const browser = await launchChromium({ args: ['--enable-automation'] });
  t.after(() => browser.close());
  await browser.newPage();
  const devtools = await browser.newBrowserCDPSession();

  const { arguments: flags } = await devtools.send('Browser.getBrowserCommandLine');
  for (const name of ['--enable-features=', '--disable-features=']) {
    const [playwrights, ours] = flags.filter((flag) => flag.startsWith(name));
    assert.ok(ours.startsWith(`${playwrights},`), ours);
  }
  const { targetInfos } = await devtools.send('Target.getTargets', { filter: [{}] });
  assert.deepEqual(
    targetInfos.filter(({ url }) => url.includes('omnibox')),
    [],
  );
});
