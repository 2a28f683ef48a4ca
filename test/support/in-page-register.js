import { register } from '../../dist/runtime/src/index.js';
import { onTestEnd } from './in-page-agent.js';

/** Registers a tool until `controller` aborts or the test ends, and resolves with whether it is registered. */
export function offer(tool, controller = new AbortController()) {
  onTestEnd(() => controller.abort());
  return register({ description: 'Test.', execute() {}, ...tool }, controller);
}
