// The time of `read_page` should grow in step with the page, up to the limit of 10 MB.
import assert from 'node:assert/strict';
import { connect } from 'menupan/testing';
import { launchChromium } from '../../dist/cli/src/session/chromium.js';
import { pageWith, serve } from '../support/server.js';

const MEGABYTES = [1, 10];
const WORDS = 'Work slowly, keep notes of each attempt, and change one thing at a time. ';
const SHAPES = {
  sections: (n) => `<h2 id="s${n}">Part ${n}</h2><p>${WORDS.repeat(4)}<a href="/p/${n}">More</a></p>`,
  'one table': (n) =>
    `${n ? '' : '<table>'}<tr><td rowspan="2">${n}<td>${WORDS.repeat(2)}<tr><td>${WORDS.repeat(2)}`,
  'one line': () => WORDS,
};

function pageOf(part, megabytes) {
  let markup = '';
  for (let n = 0; markup.length < megabytes * 1e6; n++) markup += part(n);
  return pageWith(`${markup} The needle.`, { head: '' });
}

const site = await serve({
  routes: { '/': pageWith('<webmcp-site></webmcp-site>'), '/small': pageWith('Warm') },
});
const browser = await launchChromium({ native: true });
try {
  const page = await browser.newPage();
  await page.goto(site.url);
  const agent = await connect(page);
  await agent.call('read_page', { url: '/small' });
  const rows = {};
  for (const [shape, part] of Object.entries(SHAPES)) {
    const times = [];
    for (const megabytes of MEGABYTES) {
      site.routes['/long'] = pageOf(part, megabytes);
      const start = performance.now();
      const reply = await agent.call('read_page', { url: '/long', find: 'needle' });
      times.push(Math.round(performance.now() - start));
      assert.match(reply.result?.text ?? JSON.stringify(reply), /The needle/);
    }
    rows[shape] = {
      '1 MB, ms': times[0],
      '10 MB, ms': times[1],
      ratio: Number((times[1] / times[0]).toFixed(1)),
    };
  }
  console.log('read_page with find, on another page');
  console.table(rows);
} finally {
  await browser.close();
  await site.close();
}
