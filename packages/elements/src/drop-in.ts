// This is the entry of the drop-in script. Every visitor loads it, so it only tests for WebMCP and imports the rest.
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
