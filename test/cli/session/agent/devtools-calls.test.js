import assert from 'node:assert/strict';
import { EventEmitter } from 'node:events';
import { test } from 'node:test';
import { DevToolsTarget } from '../../../../dist/cli/src/session/agent/devtools-target.js';

test('a call is answered when the navigation is seen before its id', async () => {
  const session = Object.assign(new EventEmitter(), { send: async () => ({ invocationId: '1' }) });
  const sending = new DevToolsTarget(session).calls.send({ name: 'echo', frameId: 'f' }, {});
  session.emit('Page.frameNavigated', { frame: { id: 'f' } });
  assert.deepEqual(await (await sending).ending, { left: true });
});

for (const [given, named] of [
  [{ toolId: 't7' }, { toolId: 't7' }],
  [{}, { toolName: 'echo' }],
]) {
  test(`a call names its tool by ${Object.keys(named)} alone`, async () => {
    const sent = [];
    const session = Object.assign(new EventEmitter(), {
      send: async (...call) => (sent.push(call), { invocationId: '1' }),
    });
    const target = new DevToolsTarget(session);
    session.emit('WebMCP.toolsAdded', { tools: [{ ...given, name: 'echo', frameId: 'f' }] });
    const sending = target.calls.send(target.find('echo'), {});
    session.emit('WebMCP.toolResponded', { invocationId: '1', status: 'Completed', output: 5 });
    assert.deepEqual(await (await sending).ending, { replied: 5 });
    assert.deepEqual(sent, [['WebMCP.invokeTool', { frameId: 'f', ...named, input: {} }]]);
  });
}
