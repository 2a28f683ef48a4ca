import assert from 'node:assert/strict';
import { test } from 'node:test';
import { page, project } from '../../support/vite-project.js';

const HOURS = `<webmcp-tool name="read_hours" description="Read the days and times at which the shop is open." readonly result-from="#hours"></webmcp-tool><p id="hours">9 to 5</p>`;

test("a build holds the inspector's code only if a page asks for it", async (t) => {
  const site = project(t, {
    'index.html': page(undefined, `${HOURS}<webmcp-panel></webmcp-panel>`),
    'z.html': page(),
  });
  const hasChecks = async () => (await site.build()).scripts().includes('vague-name');
  assert.equal(await hasChecks(), false);
  site.write({ 'z.html': page(undefined, '<webmcp-panel inspect></webmcp-panel>') });
  assert.equal(await hasChecks(), true);
});
