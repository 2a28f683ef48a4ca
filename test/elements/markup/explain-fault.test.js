// Markup that has no effect, or the opposite of the one meant, is reported in the browser and by the checks alike.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readPageMarkup } from '../../../dist/site/src/html/read-page.js';
import { formTool, openMarkup, toolNames } from '../../support/markup-site.js';
import { until } from '../../support/until.js';

const tool = (attributes) => `<webmcp-tool name="t" description="Test." ${attributes}>`;

const CASES = {
  'autosubmit="false"': [formTool('', 'autosubmit="false"'), /would count as on/, []],
  'readonly="false"': [formTool('', 'readonly="False"'), /would count as on/, []],
  'a tag that Markdown split from its form': [
    `<p>${tool('autosubmit\nresult-from="#out"')}</p>\n<form></form>\n</webmcp-tool>`,
    /Markdown/,
    [],
  ],
  'a target that matches nothing': [`${tool('target="#typo"')}</webmcp-tool>`, /matches nothing/, []],
  'a misspelt attribute': [
    formTool('', 'resultfrom="#out"'),
    /resultfrom is not one of its attributes.*result-from/,
    ['t'],
  ],
  'an attribute of another source': [formTool('', 'method="post"'), /method has no effect/, ['t']],
};
for (const [name, [markup, message, offered]] of Object.entries(CASES)) {
  test(`${name} is logged and is a finding`, async (t) => {
    const { agent, errors } = await openMarkup(t, markup);
    await until(() => errors.length);
    assert.match(errors.join(), message);
    assert.deepEqual(await toolNames(agent), offered);
    assert.match(
      readPageMarkup(markup)
        .problems.map((problem) => problem.message)
        .join(),
      message,
    );
  });
}

test('flags that say true, and the attributes of HTML and of frameworks, are in order', () => {
  const markup = formTool(
    '',
    'autosubmit="true" readonly="readonly" class="a" data-x x-data hx-boost wire:key="1" @click="a" _ngcontent-c1',
  );
  assert.deepEqual(readPageMarkup(markup).problems, []);
});
