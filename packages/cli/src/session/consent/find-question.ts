import type { ElementHandle, Page } from 'playwright-core';
import type { Hub } from '../../../../runtime/src/hub.js';

/** Something in the page that waits for the person. */
export interface OpenQuestion {
  kind: 'dialog' | 'form';
  element: ElementHandle<Element>;
}

/**
 * Matches Menupan's dialog, and a form that Menupan or the browser has filled in. `:is()` ignores unknown
 * selectors.
 */
const WAITING =
  ':is(dialog[open][part~=dialog]:has([part~=accept]), form[data-webmcp-filled], form:tool-form-active:not([toolautosubmit]))';

/**
 * Runs in the page. Returns an element that waits for the person, and marks it so that it is returned only
 * once.
 */
function takeNewQuestion([selector, callId]: readonly [string, string]): Element | undefined {
  const scope = globalThis as unknown as Record<symbol, unknown>;
  const takenBy = (scope[Symbol.for('menupan.questions')] ??= new WeakMap()) as WeakMap<Element, string>;
  // A `<webmcp-confirm>` inside a closed shadow root can be reached only through the runtime's list of them.
  const gates = (scope[Symbol.for('menupan.hub')] as Hub | undefined)?.gates ?? [];
  const roots = new Set<ParentNode | null>([document, ...[...gates].map((gate) => gate.shadowRoot)]);
  for (const root of roots) {
    for (const { shadowRoot } of root?.querySelectorAll('*') ?? []) if (shadowRoot) roots.add(shadowRoot);
  }
  // `data-webmcp-filled` stays on a form after its call, so that form is a new question only once it is set
  // again.
  const isOld = (element: Element): boolean =>
    takenBy.get(element) === callId || (takenBy.has(element) && element.matches('[data-webmcp-filled]'));
  const found = [...roots]
    .flatMap((root) => [...(root?.querySelectorAll(selector) ?? [])])
    .find((it) => !isOld(it));
  if (!found) return undefined;
  takenBy.set(found, callId);
  const observer = new MutationObserver(() => {
    takenBy.delete(found);
    observer.disconnect();
  });
  observer.observe(found, { attributeFilter: ['data-webmcp-filled'] });
  return found;
}

/**
 * Finds a question, in any frame, that this call has not seen yet. The caller must dispose of its element.
 */
export async function findQuestion(page: Page, callId: string): Promise<OpenQuestion | undefined> {
  // Frames without a document are skipped, because evaluating in one would wait until it loads.
  for (const frame of page.frames().filter((it) => it.url())) {
    const handle = await frame
      .evaluateHandle(takeNewQuestion, [WAITING, callId] as const)
      .catch(() => undefined);
    const element = handle?.asElement() as ElementHandle<Element> | null | undefined;
    if (element)
      return {
        element,
        kind: (await element.evaluate((it) => it instanceof HTMLFormElement)) ? 'form' : 'dialog',
      };
    await handle?.dispose();
  }
  return undefined;
}

export function isWaiting({ element }: OpenQuestion): Promise<boolean> {
  return element
    .evaluate((it, selector) => it.isConnected && it.matches(selector), WAITING)
    .catch(() => false);
}
