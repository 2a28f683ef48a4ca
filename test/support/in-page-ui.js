// Helpers for the tests of the dialog, the panel and the inspector that run inside the page.
import { waitUntil } from '@open-wc/testing';
import './in-page-agent.js';
import '../../dist/elements/src/index.js';
import { queryDeep } from '../../dist/runtime/src/composed-tree.js';
import { endPause } from '../../dist/runtime/src/consent/pause.js';
import { register } from '../../dist/runtime/src/index.js';

let offered = new AbortController();
afterEach(() => {
  offered.abort();
  offered = new AbortController();
  // A test that leaves its dialog open must not count against the next one.
  endPause();
});

/** Registers a tool until the test ends. By default it answers with its input. */
export const offer = (name, more) =>
  register(
    {
      name,
      description: `Does ${name}.`,
      inputSchema: { type: 'object' },
      execute: (input) => input,
      ...more,
    },
    offered,
  );

export const textOf = (element) => element.textContent.replace(/\s+/g, ' ').trim();

/** The texts of what matches, in the page and its shadow roots. */
export const textsOf = (selector) => queryDeep(selector).map(textOf);

/** Waits for an element, in the page or a shadow root, whose text has `text`. */
export async function shown(selector, text = '') {
  const find = () => queryDeep(selector).find((element) => textOf(element).includes(text));
  await waitUntil(find, `no ${selector} with "${text}"`, { interval: 5, timeout: 10_000 });
  return find();
}
