// Markup for the tests that run inside a page. They use the drop-in script, whose few files load much faster than
// the modules that it is built from.
import { onTestEnd, whenToolsAre } from './in-page-agent.js';
import '../../dist/browser/webmcp.js';

/** Puts markup on the page until the test ends, and resolves with the element around it. Its scripts do not run. */
export async function show(markup) {
  await customElements.whenDefined('webmcp-tool');
  const box = document.createElement('div');
  box.setHTMLUnsafe(markup);
  document.body.append(box);
  onTestEnd(() => (box.remove(), whenToolsAre()));
  return box;
}

/** The attribute of a form that answers a call with the values that it would send. */
export const ECHO =
  'onsubmit="event.preventDefault(); event.respondWith(Object.fromEntries(new FormData(this)))"';

/** A tool `t` around a form, and a region for its result. */
export const formTool = (controls, attributes = 'autosubmit', form = ECHO) =>
  `<webmcp-tool name="t" description="Test." ${attributes}><form ${form}>${controls}</form></webmcp-tool><p id="out"></p>`;

/** Returns a function that says how often any form's controls have been listed since now. */
export function countFormReadings() {
  let readings = 0;
  const { prototype } = HTMLFormElement;
  const original = Object.getOwnPropertyDescriptor(prototype, 'elements');
  Object.defineProperty(prototype, 'elements', {
    get() {
      readings++;
      return original.get.call(this);
    },
  });
  onTestEnd(() => Object.defineProperty(prototype, 'elements', original));
  return () => readings;
}
