// Calls that leave the page at once, for a server that answers at once: the case in which a reply can be lost.
import assert from 'node:assert/strict';
import { SIDE_BY_SIDE } from '../../support/side-by-side.js';
import { describe, test } from 'node:test';
import { HOSTS, open } from '../../support/hosts.js';
import { formTool, recordingSite } from '../../support/markup-site.js';
import { pageWith } from '../../support/server.js';

const pressable = (name, markup) =>
  `<webmcp-tool name="${name}" description="Go." autosubmit>${markup}</webmcp-tool>`;

const DEPARTURES = ['t', 'link', 'listener'];

/** Every tool of this page leads back to it. */
const DEPARTURE_PAGE = pageWith(
  formTool('<input name="a">', 'autosubmit') +
    pressable('link', '<a href="/send?link" rel="noreferrer">Go</a>') +
    pressable('listener', `<button onclick="location.href = '/send?' + Date.now()">Go</button>`),
);

/** Makes `count` calls, taking the kinds of departure in turn, and gives the replies that did not arrive whole. */
async function lostReplies(page, agent, count) {
  const lost = [];
  for (let call = 0; call < count; call++) {
    const [reply] = await Promise.all([
      agent.call(DEPARTURES[call % DEPARTURES.length], {}, { follow: false }),
      page.waitForEvent('load'),
    ]);
    if (!reply.navigatingTo) lost.push(reply);
  }
  return lost;
}

const CALLS = Number(process.env.DEPARTURES ?? 24);

describe('leaving the page', SIDE_BY_SIDE, () => {
  for (const host of HOSTS) {
    test(`none of ${CALLS} replies is lost to a navigation, and each request is sent once, ${host}`, async (t) => {
      const send = (_, response) => response.setHeader('content-type', 'text/html').end(DEPARTURE_PAGE);
      const site = await recordingSite(t, { '/': DEPARTURE_PAGE, '/send': send });
      const { page, agent } = await open(t, host, site.url);
      assert.deepEqual(await lostReplies(page, agent, CALLS), []);
      assert.equal(site.received.length, CALLS);
      for (const { url, headers } of site.received) assert.equal('referer' in headers, url !== '/send?link');
    });
  }
});
