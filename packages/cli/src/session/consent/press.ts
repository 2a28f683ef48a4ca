import { setTimeout as delay } from 'node:timers/promises';
import type { ElementHandle } from 'playwright-core';

/** How long a button may take to stop moving and be uncovered, before the keyboard is used instead. */
const REACH_MS = 1000;
const POLL_MS = 20;

/**
 * Presses a button, or Enter in a field. It uses real input events, because the page ignores scripted ones.
 * `check` runs at the last moment, and throws to stop the press.
 * Resolves with false if the element can be neither clicked nor focused.
 */
export async function press(element: ElementHandle<Element>, check?: () => Promise<void>): Promise<boolean> {
  // Accept is disabled just after its dialog opens. `isDisabled` throws if the element is removed, which ends
  // the loop.
  while (await element.isDisabled()) await delay(POLL_MS);
  const isButton = await element.evaluate((it) => it.matches('button, [type=submit], [type=image]'));
  const tryClick = (): Promise<boolean> =>
    element.click({ trial: true, timeout: REACH_MS }).then(
      () => true,
      () => false,
    );
  const isClickable = isButton && (await tryClick());
  await check?.();
  if (isClickable) {
    await element.click({ noWaitAfter: true });
    return true;
  }
  // The keyboard can reach a button that a banner covers. The focus is checked, so the key goes to nothing
  // else.
  await element.focus();
  if (!(await element.evaluate((it) => (it.getRootNode() as Document).activeElement === it))) return false;
  await element.press(isButton ? 'Space' : 'Enter', { noWaitAfter: true });
  return true;
}
