import type { CDPSession } from 'playwright-core';

/**
 * Returns a function that tells whether a frame is on its way to another document. A call that is sent
 * meanwhile is lost, and one that reaches the document just as it goes can crash Chromium's renderer.
 */
export function watchNavigatingFrames(session: CDPSession): (frameId: string) => boolean {
  // A navigation is first scheduled by the page and then started by the browser, and each stage has its own
  // events.
  const scheduled = new Set<string>();
  session.on('Page.frameScheduledNavigation', ({ frameId }) => scheduled.add(frameId));
  session.on('Page.frameClearedScheduledNavigation', ({ frameId }) => scheduled.delete(frameId));

  const started = new Set<string>();
  session.on('Page.frameStartedNavigating', ({ frameId }) => started.add(frameId));
  session.on('Page.navigatedWithinDocument', ({ frameId }) => started.delete(frameId));
  session.on('Page.frameStoppedLoading', ({ frameId }) => started.delete(frameId));

  session.on('Page.frameNavigated', ({ frame }) => {
    scheduled.delete(frame.id);
    started.delete(frame.id);
  });
  return (frameId) => scheduled.has(frameId) || started.has(frameId);
}
