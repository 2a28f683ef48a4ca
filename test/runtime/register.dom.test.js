import { assert } from '@open-wc/testing/pure';
import { offer } from '../support/in-page-register.js';
import {
  call,
  consoleErrors,
  HOSTS,
  schemaOf,
  toolNames,
  until,
  useHost,
  whenToolsAre,
} from '../support/in-page-agent.js';

it('answers an in-page agent with the envelope', async () => {
  const inputSchema = { type: 'object', properties: { n: { type: 'number' } } };
  await offer({ name: 'double', inputSchema, execute: ({ n }) => n * 2 });
  assert.deepEqual(await call('double', { n: '2' }), { ok: true, result: 4 });
});

for (const host of [...HOSTS, 'legacy']) {
  it(`${host}: a bad tool is named on the console and stops no other`, async () => {
    useHost(host);
    const errors = consoleErrors();
    const cyclic = { type: 'object', properties: {} };
    cyclic.properties.self = cyclic;
    const registered = [];
    for (const tool of [
      { name: 'two words' },
      { name: 'mute', description: ' ' },
      { name: 'early', execute: undefined, handler() {} },
      { name: 'scalar', inputSchema: { type: 'string' } },
      { name: 'cyclic', inputSchema: cyclic },
      { name: 'good' },
      { name: 'good' },
    ])
      registered.push(await offer(tool));
    assert.deepEqual(registered, [false, false, false, false, false, true, false]);
    assert.deepEqual(await toolNames(), ['good']);
    await until(() => errors.length === 6);
    for (const pattern of [
      /"two words".*Rename/,
      /"mute".*description/,
      /"early".*"handler".*"execute"/,
      /"scalar".*object/,
      /"cyclic".*(circular|cyclic)/,
      /"good".*same name/,
    ])
      assert.match(errors.join('\n'), pattern);
  });

  it(`${host}: aborting the signal withdraws the tool and frees its name`, async () => {
    useHost(host);
    const errors = consoleErrors();
    const [first, second] = [new AbortController(), new AbortController()];
    await offer({ name: 'tool', description: 'First.', execute: () => 1 }, first);
    first.abort();
    await offer({ name: 'tool', description: 'Second.', execute: () => 2 }, second);
    assert.strictEqual((await call('tool')).result, 2);
    second.abort();
    await whenToolsAre();
    assert.deepEqual(errors, []);
  });
}

it('an unchanged tool is not registered again', async () => {
  useHost('minimal');
  let controller;
  for (let version = 1; version <= 20; version++) {
    controller?.abort();
    controller = new AbortController();
    await offer({ name: 'tool', execute: () => version }, controller);
  }
  assert.deepEqual([minimalHost.changes, (await call('tool')).result], [1, 20]);
});

it('a library’s schema or a bare map of properties is refused, and a missing type is supplied', async () => {
  const errors = consoleErrors();
  await offer({ name: 'library', inputSchema: { type: 'object', def: {}, '~standard': {} } });
  await offer({ name: 'map', inputSchema: { city: { type: 'string' } } });
  await offer({ name: 'untyped', inputSchema: { properties: { city: { type: 'string' } } } });
  assert.deepEqual([await toolNames(), (await schemaOf('untyped')).type], [['untyped'], 'object']);
  await until(() => errors.filter((error) => error.includes('JSON Schema')).length === 2);
});
