import { attr, matches, queryAll } from '../markup/dom.js';
import { TOKEN_NAME } from '../markup/control-kinds.js';

/** A carrier is the native control, usually hidden, in which a widget stores the value that the form sends. */
export type Carrier = HTMLInputElement;

/**
 * Finds a widget's carrier. It searches ever larger ancestors of `face` for `candidates`, and takes the nearest
 * that fits.
 */
export function carrierOf(
  face: Element,
  form: Element,
  candidates: string,
  fits: (control: Carrier) => unknown,
): Carrier | undefined {
  for (let box = face; box !== form && box.parentElement; box = box.parentElement) {
    const siblings = [...box.parentElement.children];
    const distance = (control: Element): number =>
      Math.abs(siblings.findIndex((other) => other.contains(control)) - siblings.indexOf(box) + 0.25);
    const [nearest] = queryAll<Carrier>(box.parentElement, candidates)
      .filter(
        (control) =>
          attr(control, 'name') && !TOKEN_NAME.test(control.name) && !face.contains(control) && fits(control),
      )
      .sort((a, b) => distance(a) - distance(b));
    if (nearest) return nearest;
  }
  return undefined;
}

/** Whether a control is invisible or tiny, as it is when a widget replaces it. */
export function isOutOfSight(control: HTMLElement): boolean {
  return (
    matches(control, '[aria-hidden=true],[hidden]') ||
    !control.checkVisibility() ||
    control.offsetHeight <= 1 ||
    control.offsetWidth <= 1
  );
}

/** Whether a control is itself hidden, and not just inside a hidden section. */
export function isReplaced(control: HTMLElement): boolean {
  return (
    isOutOfSight(control) &&
    (control.parentElement!.checkVisibility() || getComputedStyle(control).display === 'none')
  );
}
