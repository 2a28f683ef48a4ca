import type { DevToolsSession } from './protocol.js';

interface FrameEvent {
  frameId?: string;
  frame?: { id: string };
}

/** The events that begin a stage of navigation, each with those that end it. */
const STAGES = {
  frameScheduledNavigation: ['frameClearedScheduledNavigation', 'frameNavigated'],
  frameStartedNavigating: ['frameNavigated', 'navigatedWithinDocument', 'frameStoppedLoading'],
};

/**
 * Gives a test of whether a frame is on its way to another document. A call sent meanwhile is lost, and
 * one that reaches the document just as it goes can crash Chromium's renderer.
 */
export function watchLeaving(session: DevToolsSession): (frameId: string) => boolean {
  const idOf = ({ frameId, frame }: FrameEvent): string | undefined => frameId ?? frame?.id;
  const stages = Object.entries(STAGES).map(([start, ends]) => {
    const frames = new Set<string | undefined>();
    session.on(`Page.${start}`, (event: FrameEvent) => frames.add(idOf(event)));
    for (const end of ends) session.on(`Page.${end}`, (event: FrameEvent) => frames.delete(idOf(event)));
    return frames;
  });
  return (frameId) => stages.some((frames) => frames.has(frameId));
}
