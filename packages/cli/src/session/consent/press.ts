import { setTimeout as delay } from 'node:timers/promises';
import type { ElementHandle } from 'playwright-core';

/** How long a button may take to come to rest where the pointer can reach it. */
const REACH_MS = 1000;
const POLL_MS = 20;

/**
 * Presses a button, or Enter in a field, with real input, which alone counts as the person's.
 * `check` runs at the last moment, and throws to stop the press.
 * False if the element can take neither the pointer nor the focus.
 */
export async function press(element: ElementHandle<Element>, check?: () => Promise<void>): Promise<boolean> {
  // The dialog's Accept takes no input for its first moment. This throws once the element has been removed.
  while (await element.isDisabled()) await delay(POLL_MS);
  const isButton = await element.evaluate((it) => it.matches('button, [type=submit], [type=image]'));
  const reach = (): Promise<boolean> =>
    element.click({ trial: true, timeout: REACH_MS }).then(
      () => true,
      () => false,
    );
  const isInReach = isButton && (await reach());
  await check?.();
  if (isInReach) {
    await element.click({ noWaitAfter: true });
    return true;
  }
  // The keyboard also reaches a button under a banner. A key must not go to whatever else has the focus.
  await element.focus();
  if (!(await element.evaluate((it) => (it.getRootNode() as Document).activeElement === it))) return false;
  await element.press(isButton ? 'Space' : 'Enter', { noWaitAfter: true });
  return true;
}
