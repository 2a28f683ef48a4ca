import { KNOWN_ATTRIBUTES } from './attributes.js';
import { attr } from './dom.js';
import type { FaultCode, MarkupFault } from './fault.js';

const EXPLANATIONS: Record<FaultCode, (detail: string, value: string, tag: string) => string> = {
  selector: (name, value) => `${name}=${value} is not a CSS selector. Write one such as "#results".`,
  json: (cause) => `its <script type="application/json"> is not JSON (${cause}). Fix the JSON.`,
  schema: () => 'its schema must be an object with type "object". Put each value in its "properties".',
  'param-name': () => 'each <webmcp-param> needs a unique name. Add one, or remove the duplicate.',
  'param-type': (_, value) =>
    `type=${value} is unknown. Use string, number, integer, boolean, array, date, email or url.`,
  'param-value': (name, value) =>
    `${name}=${value} does not fit the parameter's type or options. Correct it or remove it.`,
  origin: () =>
    'its src is not on the origin of the page. Use a path such as "/api/stock", or call the other site from "execute".',
  method: (_, value) => `method=${value} is unknown. Use GET, POST, PUT, PATCH or DELETE.`,
  placeholder: (name) =>
    `its src has {${name}}, which is not a parameter. Add <webmcp-param name="${name}" required>.`,
  several: () =>
    'it has several forms or targets. Add key="field" to tell similar forms apart, or a target that matches one.',
  key: (_, value) =>
    `key=${value} names no hidden field or button with a value in its forms. Add that field to each form.`,
  target: (_, value) =>
    `target=${value} matches something that is not a form, a button or a link. Point it at one.`,
  timeout: (_, value) => `timeout=${value} is not a number of seconds. Write one such as "30".`,
  autosubmit: () =>
    'it has toolautosubmit, but its tool must ask first. If the script failed to load, the browser would submit it without asking. Remove toolautosubmit.',
  use: (_, value) =>
    `use=${value} names no typed function. Tag the function @tool and @conditional, and build with the Vite plugin.`,
  'use-schema': () =>
    'it has use and a schema of its own, but the typed function decides its input. Remove the inputSchema or the parameters, or narrow the input with register(fn, { choices }).',
  flag: (name, value) =>
    `${name}=${value} would count as on, because HTML ignores the value of such an attribute. Write ${name} alone, or leave it out.`,
  split: () =>
    'it is inside a <p> that ends before its form. Markdown does that to an opening tag that spans two lines. Write the tag on one line, with a blank line before it, or point target at the form.',
  'no-target': (_, value) =>
    `target=${value} matches nothing on the page, so the tool is not offered. Correct the selector, or keep the tool disabled until its target is there.`,
  paths: (_, value) =>
    `paths=${value} is not a list of paths. Start each with a slash, as in "/docs/ /about", or leave it out for the whole site.`,
  search: () =>
    'search is empty. Give the address of a Pagefind bundle, such as "/pagefind/", or leave it out.',
  unknown: (name, _, tag) =>
    `${name} is not one of its attributes, and has no effect. Use one of ${KNOWN_ATTRIBUTES[tag]!.join(', ')}, or start the name with data-.`,
  'no-field': () => 'its form has no field of this name. Correct the name, or remove the <webmcp-param>.',
  'secret-field': () =>
    'it names a password, card field, file or token, which no agent may see or set. Remove the <webmcp-param>.',
  idle: (name) => `${name} has no effect on this kind of tool. Remove it, or check what the tool wraps.`,
};

/** Writes the message for a fault, which names the element, the cause and the fix. */
export function explainFault({ code, element, detail }: MarkupFault): string {
  const name = attr(element, 'name') ?? attr(element, 'toolname');
  const tag = element.localName?.toString().startsWith('webmcp-') ? element.localName : 'form';
  const naming =
    name === null
      ? ''
      : ` ${tag === 'form' && attr(element, 'name') === null ? 'toolname' : 'name'}=${JSON.stringify(name)}`;
  return `<${tag}${naming}>: ${EXPLANATIONS[code](detail, JSON.stringify(attr(element, detail)), tag)}`;
}
