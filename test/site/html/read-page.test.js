import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readPageMarkup } from '../../../dist/site/src/html/read-page.js';

const tool = (attributes, inside = '') =>
  `<webmcp-tool name="t" description="Test." ${attributes}>${inside}</webmcp-tool>`;
const schemaOf = (inside) => readPageMarkup(tool('src="/x"', inside)).tools[0].inputSchema.properties;

test('each tool comes with its place, whatever the BOM, line ends and letter case', () => {
  const { tools, problems } = readPageMarkup(
    '\uFEFF<!doctype html>\r\n  <WEBMCP-TOOL NAME="t" Description="Test." UNLISTED Target="#f"></WEBMCP-TOOL>\r\n<FORM id=f toolname=x><INPUT TYPE=Email NAME=a></FORM>',
  );
  assert.deepEqual(
    tools.map(({ name, line, column, unlisted, asks }) => [name, line, column, unlisted, asks]),
    [['t', 2, 3, true, true]],
  );
  assert.deepEqual(
    [tools[0].inputSchema.properties, problems],
    [{ a: { type: 'string', format: 'email' } }, []],
  );
});

test('markup in a comment is nothing, and in a template it only needs the elements', () => {
  assert.equal(readPageMarkup(`<!-- ${tool('')} -->`).usesElements, false);
  const { usesElements, tools } = readPageMarkup(`<template>${tool('')}</template>`);
  assert.deepEqual([usesElements, tools], [true, []]);
});

test('toolautosubmit on a form that must ask is an error', () => {
  const form = (inside = '') => `<form toolname="t" tooldescription="Test." toolautosubmit>${inside}</form>`;
  const gate = '<webmcp-confirm></webmcp-confirm>';
  for (const html of [
    tool('consequential', form()),
    tool('', form() + gate),
    form(gate),
    `${form()}<webmcp-confirm tool=" t "></webmcp-confirm>`,
  ])
    assert.deepEqual(
      readPageMarkup(html).problems.map(({ code, severity }) => [code, severity]),
      [['toolautosubmit', 'error']],
      html,
    );
  assert.deepEqual(readPageMarkup(form()).problems, []);
});

test('params become typed properties', () => {
  assert.deepEqual(
    schemaOf(`<webmcp-param name="n" type="Integer" options="1, 2" default="2"></webmcp-param>
      <webmcp-param name="tags" type="array" options='["a,b","c"]' max="1"></webmcp-param>
      <webmcp-param name="day" type="date"></webmcp-param>
      <webmcp-param name="code" min="2" pattern="a|b"></webmcp-param>`),
    {
      n: { type: 'integer', enum: [1, 2], default: 2 },
      tags: { type: 'array', items: { type: 'string', enum: ['a,b', 'c'] }, maxItems: 1 },
      day: { type: 'string', format: 'date' },
      code: { type: 'string', pattern: '^(?:a|b)$', minLength: 2 },
    },
  );
});

test('params that are written as self-closing tags are all read', () => {
  assert.deepEqual(Object.keys(schemaOf('<webmcp-param name="a" /><webmcp-param name="b" />')), ['a', 'b']);
});

for (const [html, message] of [
  [tool('result-from="#"'), /<webmcp-tool name="t">: result-from="#" is not a CSS selector/],
  [tool('src="/a/{id}"'), /\{id\}, which is not a parameter/],
  [tool('src="/a" method="send"'), /method="send" is unknown/],
  [tool('timeout="5s" src="/a"'), /timeout="5s"/],
  [tool('key="sku"', '<form></form>'), /key="sku" names no hidden field/],
  [`${tool('target="p"')}<p>`, /not a form, a button or a link/],
  [
    tool('', '<webmcp-param name="a" type="text"></webmcp-param>'),
    /<webmcp-param name="a">: type="text" is unknown/,
  ],
  [tool('', '<webmcp-param name="a" options="x" default="y"></webmcp-param>'), /default="y"/],
  [tool('', '<webmcp-param name="a" type="date" min="2027-01-01"></webmcp-param>'), /min="2027-01-01"/],
  [tool('', '<script type="application/json">[]</script>'), /must be an object/],
]) {
  test(`wrong markup is a problem: ${message.source}`, () => {
    const { tools, problems } = readPageMarkup(html);
    assert.deepEqual([tools.length, problems.length], [0, 1]);
    assert.match(problems[0].message, message);
  });
}
