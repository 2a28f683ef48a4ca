import { attr, builtIn, IGNORED, matches } from '../markup/dom.js';

const NEVER_READ = `script,style,template,noscript,svg,canvas,iframe,object,video,audio,datalist,webmcp-confirm,webmcp-panel,${IGNORED}`;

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

/** Whether the element keeps itself and its content from being read, whatever its ancestors do. */
export function isHidden(element: Element, style: CSSStyleDeclaration = getComputedStyle(element)): boolean {
  if (matches(element, `[hidden],${NEVER_READ}`)) return true;
  // What is fading in is about to be seen.
  if (isStyledAway(element, style)) return style.opacity !== '0' || !element.getAnimations().length;
  if (attr(element, 'aria-hidden') !== 'true') return false;
  // A price is often written twice: once for the eye, and once out of sight for screen readers.
  return ![element.previousElementSibling, element.nextElementSibling].some(
    (twin) => twin && getComputedStyle(twin).position === 'absolute' && isStyledAway(twin),
  );
}

/** Whether the element is on its page, and neither it nor an ancestor is hidden or ignored. */
export function isShown(element: Element): boolean {
  for (let box: Element | undefined = element; box; box = parentOf(box)) if (isHidden(box)) return false;
  return builtIn(element, 'isConnected');
}

function parentOf(element: Element): Element | undefined {
  return builtIn(element, 'parentElement') ?? (builtIn(element, 'parentNode') as ShadowRoot | null)?.host;
}
