// Real editors take an agent's text as they take a person's, and show what is sent.
import assert from 'node:assert/strict';
import { SIDE_BY_SIDE } from '../../support/side-by-side.js';
import { describe, test } from 'node:test';
import { codeOf } from '../../support/markup-site.js';
import { bundled, openWidget } from '../../support/widgets.js';

const AREA = '<label for="body">Body</label><textarea id="body" name="body" required>Old text</textarea>';
const QUILL = ['quill/dist/quill.js', 'quill/dist/quill.snow.css'];
const TEXT = 'Fish & <b>chips</b>\n두 번째 줄';

const EDITORS = {
  TinyMCE: {
    files: ['tinymce/tinymce.min.js'],
    controls: AREA,
    setUp: `await tinymce.init({ selector: '#body', license_key: 'gpl' })`,
    shown: `tinymce.activeEditor.getContent({ format: 'text' })`,
  },
  Quill: {
    files: QUILL,
    controls:
      '<input type="hidden" name="id" value="7"><input type="hidden" name="body"><div id="editor"><p>Old text</p></div>',
    setUp: `window.quill = new Quill('#editor', { theme: 'snow' }); form.onsubmit = () => { form.body.value = quill.root.innerHTML }`,
    shown: 'quill.getText()',
  },
  Trix: {
    files: ['trix/dist/trix.umd.js', 'trix/dist/trix.css'],
    controls:
      '<input id="x" type="hidden" name="body" value="Old text"><trix-editor input="x"></trix-editor>',
    setUp: `while (!form.querySelector('trix-editor').editor) await new Promise(requestAnimationFrame)`,
    shown: `String(document.querySelector('trix-editor').editor.getDocument())`,
  },
  'CodeMirror 5': {
    files: ['codemirror5/lib/codemirror.js', 'codemirror5/lib/codemirror.css'],
    controls: AREA,
    setUp: 'window.editor = CodeMirror.fromTextArea(form.body)',
    shown: 'editor.getValue()',
    isCode: true,
  },
  'CodeMirror 6': {
    bundle: await bundled(`import * as cm from 'codemirror'; Object.assign(window, cm)`),
    controls: AREA,
    setUp: `window.view = new EditorView({ doc: form.body.value + '\\nline'.repeat(2000), extensions: [basicSetup] });
      form.body.after(view.dom); form.body.style.display = 'none'; form.onsubmit = () => { form.body.value = view.state.doc }`,
    shown: 'String(view.state.doc)',
    isCode: true,
  },
  'a plain editable region': {
    controls: '<div id="region" contenteditable>Old text</div><textarea name="body" hidden></textarea>',
    setUp: 'form.onsubmit = () => { form.body.value = region.innerText }',
    shown: 'region.innerText',
    isCode: true,
  },
};

const wordsOf = (text) => text.split(/\s+/).filter(Boolean);

describe('editors', SIDE_BY_SIDE, () => {
  for (const [name, editor] of Object.entries(EDITORS)) {
    test(`${name}: the dialog, the editor and the server all get the new text`, async (t) => {
      const { page, agent, sent, schema } = await openWidget(t, { ...editor, attributes: 'consequential' });
      assert.deepEqual(Object.keys((await schema()).properties), ['body']);
      const reply = agent.call('t', { body: TEXT });
      assert.match(await page.locator('[part=values]').innerText(), /Fish & <b>chips/);
      assert.match(await page.evaluate(editor.shown), /^Old text/);
      await agent.accept();
      assert.equal(codeOf(await reply), 'ok', JSON.stringify(await reply));
      assert.deepEqual(wordsOf(await page.evaluate(editor.shown)), wordsOf(TEXT));
      if (editor.isCode) assert.equal(sent()[0].body, TEXT.replace('\n', '\r\n'));
      else {
        assert.match(sent()[0].body, /^<(p|div)>Fish &amp; &lt;b&gt;chips&lt;\/b&gt;<[^]*두 번째 줄/);
        assert.equal((await reply).sent.body, sent()[0].body);
      }
    });
  }

  test('a rich editor takes HTML that starts with a block, and nothing in it runs', async (t) => {
    const { page, agent, sent } = await openWidget(t, EDITORS.TinyMCE);
    await agent.call('t', {
      body: '<p>A <strong>bold</strong> word<img src="x" onerror="top.ran = true"></p>',
    });
    assert.match(sent()[0].body, /^<p>A <strong>bold<\/strong> word/);
    assert.deepEqual([/onerror/.test(sent()[0].body), await page.evaluate('window.ran')], [false, undefined]);
  });

  test('an editor that is left out sends what the person wrote in it, and one can be emptied', async (t) => {
    const { page, agent, sent } = await openWidget(t, {
      ...EDITORS.Quill,
      controls: `<input name="title">${EDITORS.Quill.controls}`,
    });
    await page.locator('.ql-editor').fill('Mine');
    await agent.call('t', { title: 'A' });
    await agent.call('t', { body: '' });
    assert.deepEqual(
      sent().map(({ body }) => body),
      ['<p>Mine</p>', '<p><br></p>'],
    );
  });

  test('Quill that hands over its JSON in a formdata listener', async (t) => {
    const { agent, sent } = await openWidget(t, {
      files: QUILL,
      controls: '<div id="about"></div>',
      setUp: `const quill = new Quill('#about'); form.addEventListener('formdata', ({ formData }) => formData.append('delta', JSON.stringify(quill.getContents().ops)))`,
    });
    assert.equal(codeOf(await agent.call('t', { about: 'Hello' })), 'ok');
    assert.deepEqual(sent(), [{ delta: '[{"insert":"Hello\\n"}]' }]);
  });

  const UNKNOWN = {
    controls: '<canvas></canvas><textarea name="body" required style="display:none">Old text</textarea>',
    setUp: `window.text = 'Old text'; form.onsubmit = () => { form.body.value = text }`,
  };

  test('an editor that nothing here knows is refused, not sent wrong', async (t) => {
    const { agent, sent } = await openWidget(t, UNKNOWN);
    const { error } = await agent.call('t', { body: 'New' });
    assert.deepEqual([error.code, error.issues[0].path, sent()], ['invalid_input', 'body', []]);
    assert.match(error.issues[0].message, /changed this value to "Old text"/);
  });

  test('tool.fields makes such an editor work', async (t) => {
    const fields = `document.querySelector('webmcp-tool').fields = { body: { get: () => text, set: (value) => (text = value) } }`;
    const { agent, sent } = await openWidget(t, { ...UNKNOWN, setUp: `${UNKNOWN.setUp}; ${fields}` });
    assert.deepEqual([codeOf(await agent.call('t', { body: 'New' })), sent()], ['ok', [{ body: 'New' }]]);
  });
});
