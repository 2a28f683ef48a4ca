import { expect } from '@open-wc/testing';
import { register } from '../../dist/runtime/src/index.js';
import { call } from '../support/in-page-agent.js';

it('answers an in-page agent with the envelope', async () => {
  await register({
    name: 'double',
    description: 'Double a number.',
    inputSchema: { type: 'object', properties: { n: { type: 'number' } } },
    execute: ({ n }) => n * 2,
  });
  expect(await call('double', { n: '2' })).to.deep.equal({ ok: true, result: 4 });
});
