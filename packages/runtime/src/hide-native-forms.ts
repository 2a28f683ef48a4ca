// The browser registers `<form toolname>` itself, so while tools are off the attribute is kept under another name.
import { openRoots, queryDeep } from './composed-tree.js';
import { hub } from './hub.js';

export const HIDDEN_NAME = 'data-webmcp-off-toolname';

let hiding: AbortController | undefined;

/** Hides the native form tools, those that come later too, and puts them back when the visitor switches on. */
export function hideWhileOff(): void {
  if (hiding || !hub().off || !('agentInvoked' in SubmitEvent.prototype)) return;
  const { signal } = (hiding = new AbortController());
  const observer = new MutationObserver((records) => records.some(mayAddTool) && hide());
  const hide = (): void => {
    for (const root of openRoots()) {
      observer.observe(root, { subtree: true, childList: true, attributeFilter: ['toolname'] });
      for (const form of root.querySelectorAll('form[toolname]')) rename(form, 'toolname', HIDDEN_NAME);
    }
  };
  const restoreIfOn = (): void => {
    if (hub().off) return;
    observer.disconnect();
    hiding?.abort();
    hiding = undefined;
    for (const form of queryDeep(`form[${HIDDEN_NAME}]`)) rename(form, HIDDEN_NAME, 'toolname');
  };
  // No observer sees a shadow root being attached, but the browser tells of the tools in it.
  document.modelContext?.addEventListener('toolchange', hide, { signal });
  hub().addEventListener('change', restoreIfOn, { signal });
  hide();
}

function mayAddTool({ type, addedNodes }: MutationRecord): boolean {
  return type === 'attributes' || [...addedNodes].some((node) => node instanceof Element);
}

function rename(form: Element, from: string, to: string): void {
  form.setAttribute(to, form.getAttribute(from)!);
  form.removeAttribute(from);
}
