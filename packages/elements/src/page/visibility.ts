import { attr, builtIn, IGNORED, matches } from '../markup/dom.js';
import { isStyledAway } from './live-page.js';

const NEVER_READ = `script,style,template,noscript,svg,canvas,object,video,audio,datalist,webmcp-confirm,webmcp-panel,${IGNORED}`;

/** Whether a style such as a clip or a zero scale leaves the element in the layout but draws none of it. */
function isDrawnAway(element: Element, style: CSSStyleDeclaration): boolean {
  const { transform, overflowX, position } = style;
  const matrix = transform === 'none' || !transform ? undefined : new DOMMatrix(transform);
  return (
    (matrix && matrix.a * matrix.d === matrix.b * matrix.c) ||
    /^0( |$)|^\S+ 0( |$)/.test(style.scale) ||
    /^inset\(([5-9]\d%\)|.*100%)|^circle\(0(px|%)/.test(style.clipPath) ||
    (/absolute|fixed/.test(position) && /^rect\(([01]px,? ?){4}\)/.test(style.clip)) ||
    style.contentVisibility === 'hidden' ||
    parseFloat(style.textIndent) < -900 ||
    (position === 'relative' && parseFloat(style.left) < -9000) ||
    (/hidden|clip/.test(overflowX) && parseFloat(style.width) <= 1 && !matches(element, 'html,body'))
  );
}

/** Whether the element itself is hidden or ignored, along with its content. Its ancestors are not checked. */
export function isHidden(element: Element, style: CSSStyleDeclaration = getComputedStyle(element)): boolean {
  if (matches(element, `[hidden],${NEVER_READ}`)) return true;
  // A transparent element with an animation is probably fading in, so it counts as visible.
  if (isStyledAway(element, style)) return style.opacity !== '0' || !element.getAnimations().length;
  if (isDrawnAway(element, style)) return !element.getAnimations().length;
  if (attr(element, 'aria-hidden') !== 'true') return false;
  // A price is often written twice: visibly with `aria-hidden`, and off screen for screen readers. The visible one is
  // read.
  return ![element.previousElementSibling, element.nextElementSibling].some(
    (twin) => twin && getComputedStyle(twin).position === 'absolute' && isStyledAway(twin),
  );
}

/** Whether the element is on its page, and neither it nor an ancestor is hidden or ignored. */
export function isVisible(element: Element): boolean {
  for (let box: Element | undefined = element; box; box = parentOf(box)) if (isHidden(box)) return false;
  return builtIn(element, 'isConnected');
}

function parentOf(element: Element): Element | undefined {
  return builtIn(element, 'parentElement') ?? (builtIn(element, 'parentNode') as ShadowRoot | null)?.host;
}
