import assert from 'node:assert/strict';
import { acceptAsGiven } from '../../dist/runtime/src/call/input/as-given.js';
import { acceptInput } from '../../dist/runtime/src/call/input/validator.js';

export const object = (properties, more) => ({ type: 'object', properties, ...more });
export const accept = (inputSchema, input) =>
  acceptAsGiven({ inputSchema }, input) ?? acceptInput({ inputSchema }, input);
export const acceptValue = (schema, x) => accept(object({ x: schema }, { required: ['x'] }), { x }).x;

export function issuesOf(schema, input) {
  try {
    accept(schema, input);
  } catch (error) {
    assert.equal(error.code, 'invalid_input', error.stack);
    return Object.fromEntries(error.issues.map(({ path, message }) => [path, message]));
  }
  return {};
}
