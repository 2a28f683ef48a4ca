// A stage is a hidden frame. Reading a page "off stage" renders it there, so the person's own page stays as it is.
import { waitAtMost } from '../../../runtime/src/wait-at-most.js';
import { attr, queryAll } from '../markup/dom.js';
import { nextEvent } from './waiting.js';

const STYLE_SHEETS_MS = 5000;

/**
 * Adds a hidden frame that cannot navigate this page, take the focus or offer tools. It is removed when `signal`
 * aborts.
 */
export function openStage(signal: AbortSignal, url?: URL): HTMLIFrameElement {
  // `findHost` knows this name, so Menupan does not start in the frame.
  const frame = Object.assign(document.createElement('iframe'), { name: 'menupan:off-stage', inert: true });
  frame.sandbox = url ? 'allow-scripts allow-same-origin' : 'allow-same-origin';
  frame.allow = "tools 'none'; autoplay 'none'";
  // The frame is transparent instead of off screen, because some pages reveal content only when it is in view.
  frame.style.cssText = 'all:initial;position:fixed;inset:0;width:100%;height:100%;opacity:0;z-index:-1';
  frame.toggleAttribute('data-webmcp-ignore');
  if (url) frame.src = url.href;
  document.documentElement.append(frame);
  signal.addEventListener('abort', () => frame.remove());
  return frame;
}

/** Lays out a page that was fetched from `base`, with its style sheets and without its scripts. */
export async function stageUnscripted(page: Document, base: string, signal: AbortSignal): Promise<Document> {
  for (const element of queryAll(page, 'img,source,video,audio,iframe,link:not([rel~=stylesheet i])'))
    for (const name of ['src', 'srcset', 'poster', 'href']) element.removeAttribute(name);
  for (const element of queryAll(page, '[href]:not([href="#"],:is(h1,h2,h3,h4,h5,h6) [href^="#"])'))
    element.setAttribute('href', URL.parse(attr(element, 'href')!, base)?.href ?? '#');
  const staged = openStage(signal).contentDocument!;
  const sheets = queryAll(page, 'link[href]:not([rel~=alternate i],[disabled])').map((link) =>
    nextEvent(link, 'load', 'error'),
  );
  staged.documentElement.replaceWith(page.documentElement);
  await waitAtMost(Promise.all(sheets), { milliseconds: STYLE_SHEETS_MS, signal });
  return staged;
}
