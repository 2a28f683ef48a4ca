import { builtIn, matches } from '../markup/dom.js';

/** Hidden by its own style. Sizes are read only where they can hide, as reading one forces a layout. */
export function isStyledAway(
  element: Element,
  style: CSSStyleDeclaration = getComputedStyle(element),
): boolean {
  if (style.display === 'none' || style.opacity === '0') return true;
  if (style.visibility === 'hidden') {
    const parent = builtIn(element, 'parentElement');
    return !parent || getComputedStyle(parent).visibility !== 'hidden';
  }
  const isLifted = /absolute|fixed/.test(style.position);
  if (!isLifted && style.overflow !== 'hidden' && !matches(element, 'input[style],input[tabindex="-1"]'))
    return false;
  // The window shows the content of these two, whatever their own size.
  if (matches(element, 'html,body')) return false;
  const left = parseFloat(style.left);
  const isFarOff = isLifted && (left < -900 || left > 9000 || parseFloat(style.top) < -900);
  return isFarOff || parseFloat(style.height) <= (style.overflow === 'visible' ? -1 : 1);
}
