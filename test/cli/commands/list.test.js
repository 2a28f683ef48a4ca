import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { assertCannotRun, bareTools, menupan, siteFor } from '../../support/cli.js';
import { SIDE_BY_SIDE } from '../../support/side-by-side.js';

describe('menupan list', SIDE_BY_SIDE, () => {
  test('the tools of a site that does not use Menupan are shown', async (t) => {
    const { url } = await siteFor(t, { '/': bareTools({ echo: '(input) => input', idle: '() => {}' }) });
    const { status, stdout } = await menupan(['list', url.replace('http://', '')]);
    assert.equal(status, 0);
    assert.match(stdout, /^echo\n {2}Description of echo\.$[^]*^2 tools on /m);
  });

  test('a page with no tools gets a hint of what to do next', async (t) => {
    const { url } = await siteFor(t, { '/': '<title>Plain</title>' });
    assert.match((await menupan(['list', url])).stdout, /^0 tools on .*\n\n"menupan suggest" drafts/);
  });

  test('an address that leads to no page is explained', async (t) => {
    await assertCannotRun(['list', './site'], /not a web address/);
    await assertCannotRun(['list', `${(await siteFor(t)).url}/gone`], /HTTP 404|did not load/);
  });
});
