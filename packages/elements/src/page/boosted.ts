import { closest } from '../markup/dom.js';

/**
 * Whether a library does this form's or link's navigation by script. It replaces the page as the browser would,
 * but nothing shows that until the page has gone, so these two are known by name.
 */
export function isBoosted(source: Element): boolean {
  const isTurbos = 'Turbo' in window && !closest(source, '[data-turbo=false],turbo-frame,[data-turbo-frame]');
  const isHtmxs = closest(source, '[hx-boost=true],[data-hx-boost=true],[hx-boost\\:inherited=true]');
  return Boolean(closest(source, 'form,a[href]') === source && (isTurbos || isHtmxs));
}
