import type { Plugin } from 'vite';
import { GENERATED_ID, SCRIPTED_ELEMENTS_ID } from './ids.js';
import { OWN_FOLDER, quote } from './snippets.js';

/**
 * Matches one of our elements or a `toolname` attribute, in a template, in JSX or in a call of
 * `createElement`.
 */
const MARKUP = /[<"'`]webmcp-(tool|site|confirm|panel)(?![\w-])|\stoolname\s*=|\btoolname["']?\s*[:,]\s*["']/;

/**
 * Matches code that only looks an element up. Such code does not create one, so it does not need the
 * elements.
 */
const LOOKUP = /\b(querySelector(All)?|closest|matches|whenDefined|get|getElementsByTagName)\(["'`][^"'`]*/g;

/**
 * Makes a script that creates one of our elements load them, because no page's HTML shows that they are
 * needed.
 */
export function scriptedElements(): Plugin {
  return {
    name: 'menupan:scripted-elements',
    // This plugin runs late, when the components of any framework have been compiled to JavaScript.
    enforce: 'post',
    applyToEnvironment: (environment) => environment.config.consumer === 'client',
    transform: {
      filter: {
        id: { exclude: [/\/node_modules\//, /\.(html|css)$/, /[?&]type=style/, GENERATED_ID] },
        code: MARKUP,
      },
      handler(code, id) {
        const creates = MARKUP.test(code.replace(LOOKUP, ''));
        if (!creates || id.startsWith(OWN_FOLDER) || code.includes('menupan/elements')) return undefined;
        return { code: `${code}\nimport ${quote(SCRIPTED_ELEMENTS_ID.slice(1))};`, map: null };
      },
    },
  };
}
