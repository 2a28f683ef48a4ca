// Each case has wrong markup, the message that it must cause, and the tools that are offered all the same.
const tool = (attributes) => `<webmcp-tool name="t" description="Test." ${attributes}>`;

const formTool = (attributes) => `${tool(attributes)}<form></form></webmcp-tool>`;

export const WRONG_MARKUP = {
  'autosubmit="false"': [formTool('autosubmit="false"'), /would count as on/, []],
  'readonly="false"': [formTool('readonly="False"'), /would count as on/, []],
  'a tag that Markdown split from its form': [
    `<p>${tool('autosubmit\nresult-from="#out"')}</p>\n<form></form>\n</webmcp-tool>`,
    /Markdown/,
    [],
  ],
  'a target that matches nothing': [`${tool('target="#typo"')}</webmcp-tool>`, /matches nothing/, []],
  'a misspelt attribute': [
    formTool('resultfrom="#out"'),
    /resultfrom is not one of its attributes.*result-from/,
    ['t'],
  ],
  'an attribute of another source': [formTool('method="post"'), /method has no effect/, ['t']],
};
