// Which of a form's fields and buttons a tool offers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readPageMarkup } from '../../../dist/site/src/html/read-page.js';
import { answer, codeOf, formTool, openMarkup } from '../../support/markup-site.js';

const param = (name, more = '') => `<webmcp-param name="${name}" ${more}></webmcp-param>`;
const narrowed = (params, controls, attributes = '') =>
  formTool(controls, `autosubmit ${attributes}`).replace('<form', `${params}<form`);
const propertiesOf = (markup) => readPageMarkup(markup).tools[0].inputSchema.properties;

async function openForm(t, markup) {
  const opened = await openMarkup(t, markup, { routes: { '/send': answer('', 204) } });
  return { ...opened, bodies: () => opened.received.map(({ body }) => body) };
}

const COMMENT = `<textarea name="content" oninput="comment.disabled = !value"></textarea><input type="checkbox" name="notify">
  <button name="close" value="1">Close issue</button><button id="comment" disabled>Comment</button>`;

test('a button is never chosen for the agent because the others are disabled before filling', async (t) => {
  const { agent, bodies } = await openForm(t, formTool(COMMENT, 'autosubmit'));
  assert.equal((await agent.call('t', { content: 'Hi' })).error.issues[0].path, 'submit');
  assert.equal((await agent.call('t', { content: '', submit: 'Comment' })).error.issues[0].path, 'submit');
  await agent.call('t', { content: 'Hi', submit: 'Comment' });
  assert.deepEqual(bodies(), ['content=Hi']);
});

test('params offer their fields, value fixes one, and submitter is looked up after filling', async (t) => {
  const markup = narrowed(
    param('content', 'required description="The comment" max="5"') + param('notify', 'value="on"'),
    COMMENT,
    'submitter="#comment:enabled"',
  );
  const { agent, bodies, errors } = await openForm(t, markup);
  const expected = { content: { type: 'string', maxLength: 5, description: 'The comment' } };
  assert.deepEqual(
    [(await agent.tools())[0].inputSchema.properties, propertiesOf(markup)],
    [expected, expected],
  );
  for (const input of [{}, { content: 'Too long' }, { content: 'Hi', notify: false }])
    assert.equal(codeOf(await agent.call('t', input)), 'invalid_input');
  await agent.call('t', { content: 'Hi' });
  assert.deepEqual([bodies(), errors], [['content=Hi&notify=on'], []]);
});

test('a narrowed form presses the button that stands with its field, or none', async (t) => {
  const bulk =
    '<div><select name="action"><option value="-1">Bulk<option>trash</select><button name="apply" value="1">Apply</button></div>';
  const search = '<input name="s"><button name="find" value="1">Search</button>';
  for (const [controls, body] of [
    [`${bulk}<p>${search}</p>`, 'action=-1&s=mug&find=1'],
    [bulk + search, 'action=-1&s=mug'],
  ]) {
    const { agent, bodies } = await openForm(t, narrowed(param('s'), controls));
    assert.deepEqual(Object.keys((await agent.tools())[0].inputSchema.properties), ['s']);
    await agent.call('t', { s: 'mug' });
    assert.deepEqual(bodies(), [body]);
  }
});

test('a param may name a hidden or read-only field, and narrow the options', async (t) => {
  const controls =
    '<input type="hidden" name="parent" value="0"><input name="code" readonly><select name="size"><option value="s">Small<option>m<option>l</select>';
  const { agent, bodies } = await openForm(
    t,
    narrowed(param('parent') + param('code') + param('size', 'options="s, m"'), controls),
  );
  assert.deepEqual((await agent.tools())[0].inputSchema.properties.size, {
    type: 'string',
    enum: ['s', 'm'],
    description: 'Options: "s" = Small',
  });
  assert.equal(codeOf(await agent.call('t', { size: 'l' })), 'invalid_input');
  await agent.call('t', { parent: '7', code: 'X', size: 'm' });
  assert.deepEqual(bodies(), ['parent=7&code=X&size=m']);
});

test('a param that names a secret, a token or nothing is wrong markup', () => {
  const controls =
    '<input type="password" name="pw"><input type="hidden" name="_token"><select name="size"><option>s</select>';
  for (const [params, message] of [
    [param('pw'), /no agent may see/],
    [param('_token', 'value="x"'), /no agent may see/],
    [param('typo'), /no field of this name/],
    [param('size', 'options="xl"'), /does not fit/],
    [param('size', 'default="s"'), /default has no effect/],
  ])
    assert.match(readPageMarkup(narrowed(params, controls)).problems[0].message, message);
});

test("a template row is left out, and a table's headings describe its fields", () => {
  const row = (id, title) =>
    `<tr><td><input type="checkbox" name="ids" value="${id}"><th>${title}<td><input name="lines-${id}-qty"></tr>`;
  const properties = propertiesOf(
    formTool(
      `<table><tr><th><th>Product<th>Quantity</tr>${row(1, 'Mug')}${row(2, 'Teapot')}</table><input name="lines-__prefix__-qty">`,
    ),
  );
  assert.deepEqual(
    Object.entries(properties).map(([name, { description }]) => [name, description]),
    [
      ['ids', 'Options: "1" = Mug; "2" = Teapot'],
      ['lines-1-qty', 'Mug: Quantity'],
      ['lines-2-qty', 'Teapot: Quantity'],
    ],
  );
});

test('neither a private value nor a long text is a default', () => {
  const controls = `${['ssn', 'iban', 'api_key'].map((name) => `<input name="${name}" value="private" required>`).join('')}<textarea name="body">${'private '.repeat(3000)}</textarea>`;
  const { inputSchema } = readPageMarkup(formTool(controls)).tools[0];
  assert.deepEqual([/private/.test(JSON.stringify(inputSchema)), inputSchema.required], [false, []]);
});

test('a select of 5,000 options is free text, matched to the labels', async (t) => {
  const options = Array.from({ length: 5000 }, (_, n) => `<option value="${n}">Town ${n}`).join('');
  const { agent, bodies } = await openForm(
    t,
    formTool(`<select name="town">${options}</select>`, 'autosubmit'),
  );
  assert.ok(JSON.stringify(await agent.tools()).length < 500);
  assert.match((await agent.call('t', { town: 'Town 499x' })).error.issues[0].message, /not an option/);
  await agent.call('t', { town: 'town 4321' });
  assert.deepEqual(bodies(), ['town=4321']);
});
