import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launchChromium } from '../../dist/cli/src/session/chromium.js';
import { answer, formTool, recordingSite } from '../support/markup-site.js';
import { pageWith } from '../support/server.js';

const browser = await launchChromium({ ignoreDefaultArgs: ['--disable-back-forward-cache'] });
after(() => browser.close());

// Playwright cannot follow a restored page, so each page drives itself with these and reports to the server.
const DRIVER = `
  const until = async (read) => (await read()) || new Promise((resolve) => setTimeout(resolve, 20)).then(() => until(read));
  const tools = () => document.modelContext.getTools();
  const call = async (name, input = {}) =>
    document.modelContext.executeTool(await until(async () => (await tools()).find((tool) => tool.name === name)), input);
  const inPanel = (selector) => [...(document.querySelector('webmcp-panel').shadowRoot?.querySelectorAll(selector) ?? [])];
  const report = (seen) => fetch('/report', { method: 'POST', body: new URLSearchParams({ seen: JSON.stringify(seen) }) });
  const onRestore = (act) => addEventListener('pageshow', (event) => event.persisted && act());
  const loaded = () => until(() => document.readyState === 'complete');`;

const driven = (markup, script) => pageWith(`${markup}<script type="module">${DRIVER}${script}</script>`);
const regionTool = (name) =>
  `<webmcp-panel></webmcp-panel><p id="text">Text</p>
  <webmcp-tool name="${name}" description="Read." readonly result-from="#text"></webmcp-tool>`;

/** Opens the home page of `routes`, and resolves with the site and with what a page reported. */
async function run(t, routes) {
  let finish;
  const reported = new Promise((resolve) => (finish = resolve));
  const site = await recordingSite(t, {
    ...routes,
    '/report'(_request, response, fields) {
      response.writeHead(204).end();
      finish(JSON.parse(fields.get('seen')));
    },
  });
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.goto(site.url, { waitUntil: 'commit' });
  return { site, seen: await reported };
}

const LIMIT = { timeout: 60_000 };

test('after a restore the tool works, on the form as it was left', LIMIT, async (t) => {
  const { site } = await run(t, {
    '/': driven(
      formTool('<input name="a"><input name="b">', 'autosubmit'),
      `onRestore(() => call('t', { a: 'restored' })); call('t', { a: 'first', b: 'first' });`,
    ),
    '/send': (request, response, fields) =>
      fields.get('a') === 'first'
        ? answer('<script>onload = () => setTimeout(() => history.back())</script>')(request, response)
        : response.setHeader('content-type', 'text/html').end(driven('', 'report(true);')),
  });
  assert.deepEqual(
    site.received.filter(({ url }) => url === '/send').map(({ body }) => body),
    ['a=first&b=first', 'a=restored&b=first'],
  );
});

test(
  'a restored page follows the switch that was turned off on the next page, and back on',
  LIMIT,
  async (t) => {
    const { seen } = await run(t, {
      '/': driven(
        regionTool('first'),
        `onRestore(async () => {
        const [toggle] = inPanel('[role=switch]');
        await until(() => !toggle.checked);
        const whileOff = (await tools()).length;
        toggle.click();
        report({ whileOff, reply: JSON.parse(await call('first')).ok });
      });
      await Promise.all([loaded(), until(() => inPanel('[role=switch]:checked').length)]);
      location.assign('/next');`,
      ),
      '/next': driven(
        regionTool('second'),
        `await loaded(); (await until(() => inPanel('[role=switch]')[0])).click(); history.back();`,
      ),
    });
    assert.deepEqual(seen, { whileOff: 0, reply: true });
  },
);

test(
  'a restored page lists the calls that were made while it was away, and keeps them as it adds one',
  LIMIT,
  async (t) => {
    const { seen } = await run(t, {
      '/': driven(
        regionTool('first'),
        `const listed = async (count) => {
        await until(() => inPanel('[part=calls] .done').length === count);
        return inPanel('[part=calls] li > div > span').map((name) => name.textContent);
      };
      onRestore(async () => {
        const restored = await listed(2);
        await call('first');
        report([restored, await listed(3)]);
      });
      await Promise.all([loaded(), call('first'), listed(1)]);
      location.assign('/next');`,
      ),
      '/next': driven(regionTool('second'), `await Promise.all([loaded(), call('second')]); history.back();`),
    });
    assert.deepEqual(seen, [
      ['Second', 'First'],
      ['First', 'Second', 'First'],
    ]);
  },
);

test(
  'a page with a panel does not ask for its tools once it is left, as that crashes Chromium',
  LIMIT,
  async (t) => {
    const { seen } = await run(t, {
      '/': driven(
        regionTool('first'),
        `await Promise.all([loaded(), until(() => inPanel('[part=tools]').length)]);
      // A real departure leaves only an instant for the fault, so the event is sent by hand.
      let asked = 0;
      document.modelContext.getTools = async () => (asked++, []);
      dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true }));
      await new Promise((resolve) => {
        document.modelContext.addEventListener('toolchange', () => setTimeout(resolve));
        document.querySelector('webmcp-tool').remove();
      });
      const whileAway = asked;
      dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }));
      await until(() => asked > whileAway);
      report(whileAway);`,
      ),
    });
    assert.equal(seen, 0);
  },
);
