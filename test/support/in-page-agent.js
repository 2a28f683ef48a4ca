// An agent for the tests that run inside a page. The polyfill steps in only where the browser has no WebMCP.
import '@w3c/webmcp-polyfill/auto';
import { installMinimalHost } from './minimal-host.js';

/** `browser` is the native host or the polyfill, whichever this run has. The tests run once on each. */
export const HOSTS = ['browser', 'minimal'];

const host = () => window.minimalHost ?? document.modelContext;

/** Replaces the browser's host with the `minimal` or `legacy` one until the test ends. Call it before registering. */
export function useHost(kind) {
  if (kind === 'browser') return;
  for (const owner of [document, navigator])
    Object.defineProperty(owner, 'modelContext', { value: undefined, configurable: true, writable: true });
  installMinimalHost(kind);
  onTestEnd(() => {
    for (const owner of [document, navigator]) delete owner.modelContext;
    delete window.minimalHost;
  });
}

const cleanups = [];

/** Runs `cleanup` when the current test ends. The latest one runs first. */
export const onTestEnd = (cleanup) => void cleanups.unshift(cleanup);

afterEach(async () => {
  for (const cleanup of cleanups.splice(0)) await cleanup();
});

/** Resolves with the first truthy result of `condition`. */
export async function until(condition) {
  for (
    const giveUp = Date.now() + 15_000;
    Date.now() < giveUp;
    await new Promise((next) => setTimeout(next))
  ) {
    const result = await condition();
    if (result) return result;
  }
  throw new Error(`Never came true: ${condition}`);
}

export const tools = () => host().getTools();
export const toolNames = async () => (await tools()).map(({ name }) => name).sort();
export const whenTool = (name) => until(async () => (await tools()).find((tool) => tool.name === name));
export const whenToolsAre = (...names) => until(async () => String(await toolNames()) === String(names));

export async function schemaOf(name) {
  const { inputSchema } = await whenTool(name);
  return typeof inputSchema === 'string' ? JSON.parse(inputSchema) : inputSchema;
}

/** Resolves with the envelope. */
export async function call(name, input = {}, options) {
  return JSON.parse(await host().executeTool(await whenTool(name), input, options));
}

/** Returns a list that collects the console's errors until the test ends. */
export function consoleErrors() {
  const errors = [];
  const { error } = console;
  console.error = (...values) => errors.push(values.join(' '));
  onTestEnd(() => (console.error = error));
  return errors;
}
