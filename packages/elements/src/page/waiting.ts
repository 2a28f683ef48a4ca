/** A reason to abort with. The default one captures a stack, which is slow. */
export const FINISHED = 'over';

/** Resolves a task later, when listeners and custom elements have reacted. A timer would crawl in a hidden tab. */
export function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(0);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close());
}

/**
 * Resolves after a pause. The timer starts in a task of its own, so that it is not taken for one that a call
 * caused, and so that a hidden tab does not slow a row of pauses to one a minute.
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
 * Runs `work` in a task that Chromium does not trace back to the running tool. Otherwise the first frame that
 * `work` loads would be taken for the tool's own navigation, and the agent would get `[]` for a reply.
 * Timers and message ports pass the trace on, and a broadcast does not.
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
