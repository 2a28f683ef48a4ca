/**
 * The options of a `describe` whose tests each have a site and a browser context of their own. Such tests spend most
 * of their time waiting for timers, dialogs and slow answers, so a few can share a core.
 */
export const SIDE_BY_SIDE = { concurrency: 3 };
