// Stage 1, which every visitor loads: a feature test.
import { findHost, lateHost, POLYFILL_LOADING } from '../../../runtime/src/host.js';
import { hasPendingCall } from '../../../runtime/src/pending.js';
import { TOOLS_LOADING } from '../../../runtime/src/typed/keys.js';
import { type Generated, specifierOf } from './ids.js';
import type { GenerationInput } from './project.js';
import { globalSlot, ownModule, quote } from './source.js';

export interface Loads {
  /** The module that registers the typed tools. */
  tools?: Generated;
  /** `register(fn)` may need to wait for that module. */
  conditional: boolean;
  /** `if-used` looks at the live document. `if-answering` is for a page that may answer another page's form. */
  elements: boolean | 'if-used' | 'if-answering';
}

// Importing it would put the rest of its module into every visitor's chunk.
const FIND_HOST = `(${findHost.toString()})()`;

// The script of a page that has no other is `async`, and may run while the page is being parsed.
const PARSED =
  "document.readyState === 'loading' && await new Promise((done) => document.addEventListener('DOMContentLoaded', done));";

export function polyfillCode(project: GenerationInput): string {
  const polyfill = project.lazily(ownModule('runtime/src/typed/polyfill.js'));
  return `if (typeof document !== 'undefined' && !${FIND_HOST}) ${globalSlot(POLYFILL_LOADING)} ??= ${polyfill}.then((polyfill) => polyfill.installWebMCP());`;
}

export function loaderCode(loads: Loads, project: GenerationInput): string {
  const { settings } = project;
  const inspector = !project.build && settings.inspector;
  const polyfill = settings.polyfill || inspector;
  const lines = polyfill ? [`import ${quote(specifierOf({ kind: 'polyfill' }))};`] : [];
  const work: string[] = [];
  if (loads.tools) {
    work.push(`${project.lazily(quote(specifierOf(loads.tools)))}.then((tools) => tools.default())`);
  }
  if (loads.elements) {
    let load = project.lazily(ownModule('elements/src/index.js'));
    if (loads.elements === 'if-answering') load = `(${hasPendingCall.toString()})() && ${load}`;
    if (loads.elements === 'if-used')
      load = `${project.lazily(ownModule('runtime/src/typed/when-used.js'))}.then((module) => module.whenUsed(() => ${load}))`;
    work.push(`(async () => { ${PARSED} await (${load}); })()`);
  }
  if (inspector) {
    const panel = `import(${ownModule('runtime/src/typed/add-inspector.js')})`;
    work.push(`${panel}.then((module) => module.addInspector(${quote(settings.checks.join(' '))}))`);
  }
  if (!work.length) return lines.join('\n');
  // As an async function, it cannot stop the page's own code, which follows it in the same chunk.
  lines.push(
    `${loads.conditional ? `${globalSlot(TOOLS_LOADING)} = ` : ''}(async () => {`,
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
