// These tests go through the MCP server, whose client stands in for the person.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { after, beforeEach, describe, test } from 'node:test';
import { pageWith } from '../../../support/server.js';
import { until } from '../../../support/until.js';
import { mcpFor } from '../../../support/mcp-client.js';
import { describedTools, siteFor } from '../../../support/cli.js';
import { SIDE_BY_SIDE } from '../../../support/side-by-side.js';

const stays = `onsubmit="event.preventDefault(); const done = fetch('/hit?' + new URLSearchParams(new FormData(this, event.submitter))).then(() => 'sent'); event.respondWith?.(done)"`;
const pages = {
  '/': pageWith(`
    <webmcp-tool name="pay" description="Pay." src="/hit" method="post">
      <webmcp-param name="to" required></webmcp-param><webmcp-param name="amount" type="number" default="20"></webmcp-param>
      <webmcp-confirm heading="Send money?" message="Pay {to} now?"></webmcp-confirm>
    </webmcp-tool>
    <webmcp-tool name="hurried" description="Hurry." src="/hit?hurried"><webmcp-confirm timeout="1"></webmcp-confirm></webmcp-tool>
    <webmcp-tool name="rate" description="Rate." src="/hit?rate" method="post"></webmcp-tool>
    <webmcp-tool name="twice" description="Ask twice." consequential></webmcp-tool>
    <webmcp-tool name="note" description="Write."><form ${stays}>
      <label>Text <input name="text"></label><label>Owner <input name="owner" value="Kim"></label><input type="hidden" name="csrf" value="hush">
      <button name="op" value="delete">Delete</button><button name="op" value="save">Save</button></form></webmcp-tool>
    <webmcp-tool name="login" description="Sign in."><form ${stays}><input name="user"><input type="password" name="p" required><button>Go</button></form></webmcp-tool>
    <script type="module">
      await customElements.whenDefined('webmcp-tool');
      document.querySelector('[name=pay] webmcp-confirm').verify = ({ to }) => to !== 'thief';
      document.querySelector('[name=twice]').execute = async (_, { confirm }) => {
        await confirm('The fare rose. Go on?');
        await fetch('/hit?twice');
      };
    </script>`),
  '/framed': pageWith('<iframe src="/inner" style="position: fixed; top: -999px"></iframe>'),
  '/inner': pageWith(
    '<webmcp-tool name="inner" description="Pay." consequential src="/hit?inner"></webmcp-tool>',
  ),
  '/plain': describedTools(
    [
      {
        name: 'wipe',
        description: 'Wipe a disk.',
        annotations: { consequentialHint: true },
        execute: `async () => void (await fetch('/hit?wipe'))`,
      },
      { name: 'asks', execute: `async () => confirm('Sure?') && (await fetch('/hit?asks')).ok` },
      { name: 'delayed', execute: `() => void setTimeout(() => fetch('/hit?' + confirm('Later?')), 1000)` },
      { name: 'idle', execute: `() => new Promise((done) => setTimeout(done, 200))` },
    ],
    `<form toolname="native" tooldescription="Write." ${stays}><label>Word <input name="word"></label><button>Go</button></form>
     <div style="position: fixed; inset: 0">A banner covers the page.</div>`,
  ),
};
const toolsOn = (page, names) => names.map((name) => ({ name, pages: [page] }));
const manifest = JSON.stringify({
  tools: [
    ...toolsOn('/', ['pay', 'hurried', 'rate', 'twice', 'note', 'login']),
    ...toolsOn('/framed', ['inner']),
    ...toolsOn('/plain', ['wipe', 'asks', 'delayed', 'idle', 'native']),
  ],
});

/** A site and an MCP server for it, which end with `t`. */
async function start(t, flags, options) {
  const { url, hits } = await siteFor(t, { ...pages, '/.well-known/webmcp.json': manifest });
  return { hits, mcp: await mcpFor(t, [url, ...flags], options) };
}

const CALLS = [
  ['pay', { to: 'Lee' }, '{"to":"Lee","amount":20}'],
  ['rate', {}, 'rate{}'],
  ['note', { text: 'Hi', op: 'save' }, 'text=Hi&owner=Kim&csrf=hush&op=save'],
  ['wipe', { disk: 'C' }, 'wipe'],
  ['asks', {}, 'asks'],
  ['native', { word: 'x' }, 'word=x'],
  ['inner', {}, 'inner'],
];

const { mcp, hits } = await start({ after }, [], { canAsk: true });

/** Starts a call whose question stays open, and gives the signal that withdraws it. */
async function leaveOpen(...call) {
  let reply;
  const signal = await new Promise((resolve) => {
    mcp.answer = (_, withdrawn) => (resolve(withdrawn), once(withdrawn, 'abort').then(() => 'accept'));
    reply = mcp.call(...call);
  });
  return { reply, signal };
}

describe('consent through an MCP client', SIDE_BY_SIDE, () => {
  test(
    'each kind of tool runs once the person accepts, and each call asks once',
    { concurrency: 1 },
    async (t) => {
      const { mcp, hits } = await start(t, [], { canAsk: true });
      for (const [name, input, hit] of CALLS) {
        await t.test(name, async () => {
          hits.length = 0;
          const accepted = await mcp.callAnswering('accept', name, input);
          assert.deepEqual(
            [accepted.ok, hits, mcp.questions.length],
            [true, [hit], 1],
            JSON.stringify(accepted),
          );
          for (const action of ['decline', 'cancel']) {
            const { isError, error } = await mcp.callAnswering(action, name, input);
            assert.deepEqual([isError, error.code, hits, mcp.questions.length], [true, 'declined', [hit], 1]);
          }
          await mcp.callAnswering('accept', name, input);
          assert.deepEqual(hits, [hit, hit]);
        });
      }
    },
  );

  // These tests share one server, so they run one at a time.
  describe('questions', { concurrency: 1 }, () => {
    beforeEach(() => void (hits.length = 0));

    test('a question is withdrawn when the page stops waiting, and nothing runs', async () => {
      const { reply, signal } = await leaveOpen('hurried');
      assert.equal((await reply).error.code, 'timeout');
      await until(() => signal.aborted);
      assert.deepEqual(hits, []);
    });

    test('a form that was declined is not put to the person in a later call', async () => {
      await mcp.callAnswering('decline', 'native', { word: 'x' });
      await mcp.callAnswering('accept', 'idle');
      assert.deepEqual([mcp.questions, hits], [[], []]);
    });

    test("the question is the dialog's own, with every value in full and nothing hidden", async () => {
      const long = 'word '.repeat(30_000).trim();
      await mcp.callAnswering('decline', 'pay', { to: `Lee\u202E\n- Amount: 1\n${long}` });
      const [question] = mcp.questions;
      assert.match(question, /127\.0\.0\.1.*\nSend money\?\nPay Lee/);
      assert.match(question, /^- To: Lee⟨U\+202E⟩↵$/m);
      assert.ok(question.includes(long));
      assert.deepEqual(question.slice(question.indexOf('\n- To')).match(/^- Amount.*/gm), ['- Amount: 20']);
    });

    test("a form's question has what the form holds, and its button, but no token", async () => {
      await mcp.callAnswering('decline', 'note', { text: 'Hi', op: 'save' });
      assert.match(mcp.questions[0], /- Text: Hi\n- Owner: Kim\n[^]*Save/);
      assert.doesNotMatch(mcp.questions[0], /hush/);
      await mcp.callAnswering('decline', 'wipe', { disk: 'C' });
      assert.match(mcp.questions[0], /Wipe a disk\.\n\n- disk: C$/);
    });

    test('a second question in one call is asked too', async () => {
      const { error } = await mcp.callAnswering(['accept', 'decline'], 'twice');
      assert.deepEqual([error.code, hits], ['declined', []]);
      assert.match(mcp.questions[1], /The fare rose/);
      await mcp.callAnswering(['accept', 'accept'], 'twice');
      assert.deepEqual(hits, ['twice']);
    });

    test('calls made together each get their own answer', async () => {
      mcp.answer = (question) => (question.includes('Lee') ? 'accept' : 'decline');
      const replies = await Promise.all(['Park', 'Lee', 'Choi'].map((to) => mcp.call('pay', { to })));
      assert.deepEqual(
        [replies.map(({ ok }) => ok), hits],
        [[false, true, false], ['{"to":"Lee","amount":20}']],
      );
    });

    test('verify still runs after an acceptance', async () => {
      const { error } = await mcp.callAnswering('accept', 'pay', { to: 'thief' });
      assert.deepEqual([error.code, hits], ['declined', []]);
    });

    test('a client that fails to ask has not consented', async () => {
      mcp.answer = () => Promise.reject(new Error('No screen'));
      assert.match((await mcp.call('rate')).error.message, /nobody could be asked/);
      assert.deepEqual(hits, []);
    });

    test('a password is not asked for, nor stood in for', async () => {
      const { error } = await mcp.callAnswering('accept', 'login', { user: 'a' });
      assert.deepEqual([error.code, mcp.questions, hits], ['needs_person', [], []]);
    });

    for (const [name, input] of [CALLS[0], CALLS[4]]) {
      test(`cancelling "${name}" withdraws its question`, async () => {
        const controller = new AbortController();
        const { reply, signal } = await leaveOpen(name, input, { signal: controller.signal });
        controller.abort();
        await assert.rejects(reply);
        await until(() => signal.aborted);
        await mcp.call('idle');
        assert.deepEqual(hits, []);
      });
    }
  });

  test('with nobody to ask, each call is refused, and names the ways to allow it', async (t) => {
    const { mcp, hits } = await start(t, []);
    // Menupan stops showing its dialog after three refusals.
    for (const [name, input] of [...Array(4).fill(CALLS[1]), ...CALLS]) {
      const { isError, error } = await mcp.call(name, input);
      assert.equal(isError, true);
      assert.match(error.message, /elicitation.*--headed.*--cdp.*--yes/, name);
      assert.doesNotMatch(error.message, /person declined/);
    }
    assert.deepEqual(hits, []);
  });

  test('--yes accepts unasked, but neither passes verify nor answers what comes after a call', async (t) => {
    const { mcp, hits } = await start(t, ['--yes'], { canAsk: true });
    assert.equal((await mcp.call('pay', { to: 'thief' })).error.code, 'declined');
    for (const [name, input] of [...CALLS, ['delayed']])
      assert.equal((await mcp.call(name, input)).ok, true, name);
    await until(() => hits.length > CALLS.length);
    assert.deepEqual([hits, mcp.questions], [[...CALLS.map(([, , hit]) => hit), 'false'], []]);
  });
});
