// The script tag's entry: a feature test, and nothing else for a browser without WebMCP.
import { eventualHost, findHost, POLYFILL_LOADING } from '../../runtime/src/host.js';

const wantsPolyfill = [...document.querySelectorAll<HTMLScriptElement>('script[data-polyfill]')].some(
  (script) => script.src === import.meta.url,
);
if (wantsPolyfill && !findHost())
  Object.assign(globalThis, { [POLYFILL_LOADING]: import('@w3c/webmcp-polyfill/auto') });
void eventualHost().then((host) => {
  const ready = import('./index.js');
  host.waitForToolsUntil?.(ready);
});
