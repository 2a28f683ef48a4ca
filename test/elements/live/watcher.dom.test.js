// Tools follow their markup as the page changes it.
import { assert } from '@open-wc/testing/pure';
import { WRONG_MARKUP } from '../markup/cases/wrong-markup.js';
import {
  call,
  consoleErrors,
  HOSTS,
  onTestEnd,
  schemaOf,
  toolNames,
  until,
  useHost,
  whenTool,
  whenToolsAre,
} from '../../support/in-page-agent.js';
import { countFormReadings, formTool, show } from '../../support/in-page-markup.js';

const nextTask = () => new Promise((resolve) => setTimeout(resolve));

describe('a changing page', () => {
  beforeEach(() => useHost('minimal'));

  it('the schema follows options, outside labels, form= controls and a replaced target', async () => {
    const box = await show(`<webmcp-tool name="t" description="Test." target="#f"></webmcp-tool>
      <main><form id="f"><select id="s" name="s"><option>A</select></form></main><label for="s">Old</label>`);
    const after = async (change) => {
      change();
      await nextTask();
      return (await minimalHost.getTools())[0]?.inputSchema.properties;
    };
    await whenTool('t');
    assert.deepEqual((await after(() => s.add(new Option('B')))).s.enum, ['A', 'B']);
    assert.strictEqual((await after(() => (box.lastChild.firstChild.data = 'New'))).s.description, 'New');
    assert.property(
      await after(() => box.insertAdjacentHTML('beforeend', '<input id=o name=o form=f>')),
      'o',
    );
    assert.notProperty(await after(() => o.remove()), 'o');
    assert.isUndefined(await after(() => f.remove()));
    const replaceForm = () => (box.querySelector('main').innerHTML = '<form id=f><input name=z></form>');
    assert.deepEqual(await after(replaceForm), { z: { type: 'string' } });
  });

  it('a moved, re-rendered or typed-in tool is not registered again, and unrelated changes read no form', async () => {
    const box = await show(`<main>${formTool('<input name="a">')}</main><aside></aside>`);
    const [main, aside] = box.children;
    await whenTool('t');
    for (const change of [
      () => (main.querySelector('input').focus(), document.execCommand('insertText', false, 'typed')),
      () => (main.innerHTML += ''),
      () => main.append(main.firstChild),
    ]) {
      change();
      await nextTask();
    }
    const readings = countFormReadings();
    aside.innerHTML = '<form><label for="x">X</label><input id="x"></form>';
    box.className = box.title = 'dark';
    await nextTask();
    assert.deepEqual([readings(), minimalHost.changes], [0, 1]);
    main.querySelector('input').required = true;
    await nextTask();
    assert.isAbove(readings(), 0);
    assert.strictEqual(minimalHost.changes, 3);
  });
});

describe('a bare form', () => {
  async function showBare(controls) {
    const box = await show(`<form toolname="t" tooldescription="Test." toolautosubmit>${controls}</form>`);
    const form = box.firstChild;
    form.onsubmit = async (event) => {
      event.preventDefault();
      await undefined;
      event.respondWith(Object.fromEntries(new FormData(form)));
    };
    return form;
  }

  for (const host of HOSTS) {
    it(`keeps numbers exact and secrets out, and may respond after an await, ${host}`, async () => {
      useHost(host);
      await showBare(
        '<input name="n" type="number" step="0.01"><input type="password" name="pw"><input name="x" data-webmcp-ignore>',
      );
      assert.hasAllKeys((await schemaOf('t')).properties, ['n']);
      assert.deepEqual(await call('t', { n: 12345.67 }), {
        ok: true,
        result: { n: '12345.67', pw: '', x: '' },
      });
    });

    it(`can be renamed, described and withdrawn by the page, ${host}`, async () => {
      useHost(host);
      const errors = consoleErrors();
      const form = await showBare('<input name="a"><input type="password" name="pw">');
      await whenTool('t');
      form.setAttribute('toolname', 'renamed');
      await whenToolsAre('renamed');
      form.setAttribute('tooldescription', 'Changed.');
      await until(async () => (await whenTool('renamed')).description === 'Changed.');
      // A tool that the browser had taken back would list the password.
      assert.hasAllKeys((await schemaOf('renamed')).properties, ['a']);
      assert.strictEqual((await call('renamed', { a: 'x' })).result.a, 'x');
      form.removeAttribute('toolname');
      await whenToolsAre();
      assert.deepEqual(errors, []);
    });
  }

  it('is filled in when a toolactivated listener last hears of it', async () => {
    const form = await showBare('<input name="a">');
    let heard;
    const listener = ({ toolName }) => (heard = [toolName, form.a.value]);
    document.modelContext.addEventListener('toolactivated', listener);
    onTestEnd(() => document.modelContext.removeEventListener('toolactivated', listener));
    await call('t', { a: 'x' });
    assert.deepEqual(heard, ['t', 'x']);
  });
});

describe('wrong markup', () => {
  for (const [name, [markup, message, offered]] of Object.entries(WRONG_MARKUP)) {
    it(`${name} is logged`, async () => {
      const errors = consoleErrors();
      await show(markup);
      await until(() => errors.length);
      assert.match(errors.join(), message);
      assert.deepEqual(await toolNames(), offered);
    });
  }

  it('gives one error each, and the other tools work', async () => {
    const wrong = {
      'no description': '<webmcp-tool name="a" result-from="p"></webmcp-tool>',
      'not a CSS selector': '<webmcp-tool name="b" description="B." result-from="##"></webmcp-tool>',
      'not JSON':
        '<webmcp-tool name="c" description="C." src="/c"><script type="application/json">{</script></webmcp-tool>',
      'same name': '<webmcp-tool name="t" description="Twin." result-from="p"></webmcp-tool>',
      'not on the origin': '<webmcp-tool name="d" description="D." src="http://127.0.0.1:1/d"></webmcp-tool>',
      'several forms': '<webmcp-tool name="e" description="E."><form></form><form></form></webmcp-tool>',
      'Remove toolautosubmit':
        '<webmcp-tool consequential><form toolname="f" tooldescription="F." toolautosubmit></form></webmcp-tool>',
    };
    const errors = consoleErrors();
    const box = await show(formTool('') + Object.values(wrong).join(''));
    const counts = () =>
      Object.keys(wrong).map((cause) => errors.filter((error) => error.includes(cause)).length);
    await until(() => !counts().includes(0));
    for (const tool of box.querySelectorAll('webmcp-tool')) tool.append(' ');
    assert.isTrue((await call('t')).ok);
    assert.deepEqual(await toolNames(), ['f', 't']);
    assert.deepEqual(
      counts(),
      Object.keys(wrong).map(() => 1),
    );
  });
});
