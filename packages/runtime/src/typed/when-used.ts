import { hasPendingCall } from '../pending.js';

const ELEMENTS = 'webmcp-tool,webmcp-site,webmcp-confirm,webmcp-panel,form[toolname]';

/** Loads the elements now if the page needs them, or later when a script first adds one. */
export function whenUsed(load: () => Promise<unknown>): unknown {
  if (document.querySelector(ELEMENTS) || hasPendingCall()) return load();
  new MutationObserver((_records, observer) => {
    if (!document.querySelector(ELEMENTS)) return;
    observer.disconnect();
    void load();
  }).observe(document, { childList: true, subtree: true });
  return undefined;
}
