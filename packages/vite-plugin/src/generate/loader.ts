// Writes the code of stage 1, which every visitor loads. It tests for WebMCP, and imports the rest only if it
// is there.
import { findHost, lateHost, POLYFILL_LOADING } from '../../../runtime/src/host.js';
import { hasPendingCall } from '../../../runtime/src/pending.js';
import { TOOLS_LOADING } from '../../../runtime/src/typed/keys.js';
import { type GeneratedModule, specifierOf } from './ids.js';
import type { GenerationInput } from './modules.js';
import { globalSlot, ownModule, quote } from './snippets.js';

/** What a loader imports once it has found WebMCP. */
export interface LoaderPlan {
  /** The module that registers the typed tools. */
  tools?: GeneratedModule;
  /**
   * Whether a tool is `@conditional`. The loader then publishes its promise, because `register(fn)` must wait
   * for it.
   */
  conditional: boolean;
  /**
   * Whether to load the elements. `if-used` loads them once the document has one. `if-answering` loads them
   * if a tool call on the previous page led here, so that this page can report its outcome.
   */
  elements: boolean | 'if-used' | 'if-answering';
}

// The function is copied as text, because importing it would put the rest of its module into every visitor's
// chunk.
const FIND_HOST = `(${findHost.toString()})()`;

// On a page with no other script, Vite makes ours `async`, so it may run before the page has been parsed.
const AWAIT_PARSED_DOCUMENT =
  "document.readyState === 'loading' && await new Promise((done) => document.addEventListener('DOMContentLoaded', done));";

export function polyfillCode(input: GenerationInput): string {
  const polyfill = input.lazyImport(ownModule('runtime/src/typed/polyfill.js'));
  return `if (typeof document !== 'undefined' && !${FIND_HOST}) ${globalSlot(POLYFILL_LOADING)} ??= ${polyfill}.then((polyfill) => polyfill.installWebMCP());`;
}

export function loaderCode(plan: LoaderPlan, input: GenerationInput): string {
  const { settings } = input;
  const inspector = !input.build && settings.inspector;
  const polyfill = settings.polyfill || inspector;
  const lines = polyfill ? [`import ${quote(specifierOf({ kind: 'polyfill' }))};`] : [];
  const work: string[] = [];
  if (plan.tools) {
    work.push(`${input.lazyImport(quote(specifierOf(plan.tools)))}.then((tools) => tools.default())`);
  }
  if (plan.elements) {
    let load = input.lazyImport(ownModule('elements/src/index.js'));
    if (plan.elements === 'if-answering') load = `(${hasPendingCall.toString()})() && ${load}`;
    if (plan.elements === 'if-used')
      load = `${input.lazyImport(ownModule('runtime/src/typed/when-used.js'))}.then((module) => module.whenUsed(() => ${load}))`;
    work.push(`(async () => { ${AWAIT_PARSED_DOCUMENT} await (${load}); })()`);
  }
  if (inspector) {
    const panel = `import(${ownModule('runtime/src/typed/add-inspector.js')})`;
    work.push(`${panel}.then((module) => module.addInspector(${quote(settings.checks.join(' '))}))`);
  }
  if (!work.length) return lines.join('\n');
  // The page's own code follows in the same chunk. Inside an async function, the loader can neither delay it
  // nor stop it by throwing.
  lines.push(
    `${plan.conditional ? `${globalSlot(TOOLS_LOADING)} = ` : ''}(async () => {`,
    polyfill ? `  await ${globalSlot(POLYFILL_LOADING)};` : '',
    `  const find = ${findHost.toString()};`,
    "  if (typeof document === 'undefined') return;",
    `  const host = find() ?? await (${lateHost.toString()})(find);`,
    `  const ready = ${work.length > 1 ? `Promise.all([${work.join(', ')}])` : work[0]};`,
    '  host.waitForToolsUntil?.(ready);',
    '  return ready;',
    '})();',
  );
  return lines.join('\n');
}
