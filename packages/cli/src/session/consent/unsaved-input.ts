import type { Page } from 'playwright-core';

const KEY = 'menupan.typed';

/**
 * Runs in the page, before its scripts. It records the fields that the person has changed and not submitted.
 */
function recordTyping(key: string): void {
  const fields = new Set<Element>();
  Reflect.set(globalThis, Symbol.for(key), fields);
  // A script can cause a trusted `input` event, but not these two, so they show that a person typed.
  for (const type of ['beforeinput', 'change']) {
    addEventListener(
      type,
      (event) => event.isTrusted && fields.add(event.composedPath()[0] as Element),
      true,
    );
  }
  addEventListener(
    'submit',
    ({ target }) => fields.forEach((field) => Reflect.get(field, 'form') === target && fields.delete(field)),
    true,
  );
}

export async function watchTyping(page: Page): Promise<void> {
  await page.addInitScript(recordTyping, KEY);
}

/** Whether leaving the page may lose something that the person typed. */
export async function tabHasUnsavedInput(page: Page): Promise<boolean> {
  const inFrame = (key: string): boolean =>
    [...((Reflect.get(globalThis, Symbol.for(key)) ?? []) as Element[])].some((field) => field.isConnected);
  const answers = page.frames().map((frame) => frame.evaluate(inFrame, KEY).catch(() => false));
  return (await Promise.all(answers)).includes(true);
}
