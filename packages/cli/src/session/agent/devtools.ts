import type { CDPSession, Frame, Page } from 'playwright-core';
import { DevToolsTarget } from './devtools-target.js';
import { throughPage } from './in-page.js';
import type { PageTool, Transport } from './transport.js';

/** DevTools never answers a message that is nested a few hundred levels deep. */
const MAX_NESTING = 100;

/**
 * Whether DevTools can carry a value unchanged. Besides deep nesting, it refuses a key that is not ASCII, and
 * it alters a lone half of a surrogate pair.
 */
function fitsProtocol(value: unknown, levels = MAX_NESTING): boolean {
  if (typeof value === 'string') return value.isWellFormed();
  if (typeof value !== 'object' || !value) return true;
  return (
    levels > 0 &&
    Object.entries(value).every(([key, part]) => !/\P{ASCII}/u.test(key) && fitsProtocol(part, levels - 1))
  );
}

/**
 * Whether the browser has WebMCP switched on. The test uses CSS, as a blank page has no
 * `document.modelContext`.
 */
export function hasNativeWebMcp(page: Page): Promise<boolean> {
  const ask = (): Promise<boolean> => page.evaluate(() => CSS.supports('selector(:tool-form-active)'));
  // A navigation that is under way makes the first attempt fail.
  return ask().catch(ask);
}

/** Goes through DevTools where WebMCP is native, and else through the page's polyfill. */
export async function transportFor(page: Page): Promise<Transport> {
  return (await hasNativeWebMcp(page)) ? throughDevTools(page) : throughPage(page);
}

/** Reaches native WebMCP as outside agents do, through the DevTools domain. */
async function throughDevTools(page: Page): Promise<Transport> {
  const sessions = new Set<CDPSession>();
  async function attach(to: Page | Frame): Promise<DevToolsTarget> {
    const session = await page.context().newCDPSession(to);
    sessions.add(session.on('close', () => sessions.delete(session)));
    return new DevToolsTarget(session).start();
  }
  const top = throughTarget(await attach(page), page.mainFrame());

  // Enabling the domain announces only the top frame's tools, so a script asks the iframes that already
  // exist.
  const unannounced = new Set(page.frames());
  const iframeTransports = new Map<Frame, Promise<Transport | undefined>>();
  const forget = (frame: Frame): void => {
    unannounced.delete(frame);
    iframeTransports.delete(frame);
  };
  page.on('framedetached', forget).on('framenavigated', forget);

  /**
   * An iframe from another site runs in its own process, and needs its own session. Playwright refuses a
   * session for any other iframe, which the top frame's session covers unless the iframe was there first.
   */
  async function transportForIframe(frame: Frame): Promise<Transport | undefined> {
    const target = await attach(frame).catch(() => undefined);
    if (target) return throughTarget(target, frame);
    if (!unannounced.has(frame)) return undefined;
    const { list, send } = throughPage(frame);
    const ifOwn = (tool: PageTool): PageTool[] => (tool.frame ? [] : [{ ...tool, frame: frame.url() }]);
    return { send, list: async () => (await list())?.flatMap(ifOwn) };
  }

  async function iframes(): Promise<Transport[]> {
    const frames = page.frames().filter((frame) => frame.parentFrame());
    for (const frame of frames)
      if (!iframeTransports.has(frame)) iframeTransports.set(frame, transportForIframe(frame));
    return (await Promise.all(frames.map((frame) => iframeTransports.get(frame)))).filter(
      (found) => found !== undefined,
    );
  }

  return {
    async list() {
      const own = await top.list();
      const others = await Promise.all(
        (await iframes()).map((iframe) => iframe.list().catch(() => undefined)),
      );
      const all = own?.concat(others.flatMap((tools) => tools ?? []));
      // A frame's tool can be listed both by the top frame's session and by the frame's own transport.
      return all && [...new Map(all.map((tool) => [`${tool.name} ${tool.frame}`, tool])).values()];
    },
    async send(name, input) {
      let invocation = await top.send(name, input);
      if (!invocation) for (const iframe of await iframes()) invocation ??= await iframe.send(name, input);
      return invocation;
    },
    async dispose() {
      page.off('framedetached', forget).off('framenavigated', forget);
      await Promise.allSettled([...sessions].map((session) => session.detach()));
    },
  };
}

function throughTarget(target: DevToolsTarget, frame: Frame): Transport {
  return {
    list: () => target.list(!frame.parentFrame()),
    async send(name, input) {
      const tool = target.find(name);
      if (!tool) return undefined;
      return fitsProtocol(input) ? target.calls.send(tool, input) : throughPage(frame).send(name, input);
    },
  };
}
