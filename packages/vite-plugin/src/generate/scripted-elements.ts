import type { Plugin } from 'vite';
import { GENERATED_ID, SCRIPTED_ELEMENTS_ID } from './ids.js';
import { OWN_FOLDER, quote } from './source.js';

/** One of our elements, or a bare form, in a template, in JSX or in a call of `createElement`. */
const MARKUP = /[<"'`]webmcp-(tool|confirm|panel)(?![\w-])|\stoolname\s*=|\btoolname["']?\s*[:,]\s*["']/;

/** A script that only finds an element leaves it to whoever made it. */
const LOOKUP = /\b(querySelector(All)?|closest|matches|whenDefined|get|getElementsByTagName)\(["'`][^"'`]*/g;

/** Gives the elements to a script that creates one, as no page's HTML shows that they are needed. */
export function scriptedElements(): Plugin {
  return {
    name: 'menupan:scripted-elements',
    // By now a component of any framework is JavaScript.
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
