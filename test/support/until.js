import { setTimeout as delay } from 'node:timers/promises';

/** Resolves with the first truthy result of `condition`. */
export async function until(condition, timeout = 20_000) {
  for (const giveUp = Date.now() + timeout; Date.now() < giveUp; await delay(10)) {
    const result = await condition();
    if (result) return result;
  }
  throw new Error(`Never came true: ${condition}`);
}
