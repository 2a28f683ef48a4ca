/** The reason with which finished work aborts its signal. The default reason captures a stack, which is slow. */
export const FINISHED = 'over';

/** Resolves in the next task, after listeners and custom elements have reacted. Hidden tabs would throttle a timer. */
export function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(0);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close());
}

/**
 * Resolves after a pause. The timer is set in a new task, so that `Causes` does not count it as the page's own, and
 * so that a hidden tab does not throttle a chain of pauses to one a minute.
 */
export async function pause(milliseconds: number): Promise<void> {
  await nextTask();
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Resolves with the target's next event of one of these types. */
export function nextEvent(target: EventTarget, ...types: string[]): Promise<Event> {
  return new Promise((resolve) => {
    for (const type of types) target.addEventListener(type, resolve, { once: true });
  });
}

/**
 * Runs `work` in a task that Chromium does not trace back to the running tool. Otherwise Chromium would take the
 * first frame that `work` loads for the tool's own navigation, and reply `[]` to the agent. The trace passes
 * through timers and message ports, but not through a `BroadcastChannel`.
 */
export function inUntracedTask<T>(work: () => T | Promise<T>): Promise<T> {
  const name = `menupan:${Math.random()}`;
  const [sender, receiver] = [new BroadcastChannel(name), new BroadcastChannel(name)];
  sender.postMessage(0);
  return new Promise((resolve) => {
    receiver.onmessage = () => {
      for (const channel of [sender, receiver]) channel.close();
      resolve((async () => work())());
    };
  });
}
