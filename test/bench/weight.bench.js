// Gzipped script bytes that Chromium fetches for a page with one tool, each file compressed on its own.
import { gzipSync } from 'node:zlib';
import { connect } from 'menupan/testing';
import { launchChromium } from '../../dist/cli/src/session/chromium.js';
import { SITES } from './sites.js';

const browsers = { plain: await launchChromium({ native: false }), native: await launchChromium() };

async function visit(browser, url) {
  const page = await browser.newPage();
  const bodies = [];
  page.on('response', (response) => response.url().endsWith('.js') && bodies.push(response.body()));
  await page.goto(url, { waitUntil: 'networkidle' });
  const weigh = async () => (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  return { page, weigh };
}

const rows = {};
for (const [name, create] of Object.entries(SITES)) {
  const site = await create(1);
  const [human, { page, weigh }] = [
    await visit(browsers.plain, site.url),
    await visit(browsers.native, site.url),
  ];
  rows[name] = { 'no WebMCP': await human.weigh(), registered: await weigh() };
  const agent = await connect(page);
  for (const { name: tool, inputSchema } of await agent.tools()) {
    await page.evaluate(
      (gated) =>
        document.body.appendChild(document.createElement('webmcp-confirm')).setAttribute('tool', gated),
      tool,
    );
    const reply = agent.call(tool, 'sku' in inputSchema.properties ? { sku: 'p1' } : {});
    // The peers have no dialog.
    if (!/bare|mcp-b/.test(name)) await agent.accept();
    if (!(await reply).ok) throw new Error(`${name}: ${JSON.stringify(await reply)}`);
    rows[name]['after a confirmed call'] = await weigh();
  }
  await site.close();
}
console.log("All scripts, the site's own included");
console.table(rows);
for (const browser of Object.values(browsers)) await browser.close();
