import { queryAll, attr, matches } from '../markup/dom.js';
import { TOKEN_NAME } from '../markup/control-kinds.js';

/** The control that holds what a widget sends. */
export type Carrier = HTMLInputElement;

/**
 * The control that a widget writes to. It is looked for among `candidates` in ever wider boxes around the
 * widget, and the one that stands nearest wins.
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

/** Whether a control is out of a person's sight, as one is that a widget stands in for. */
export function isOutOfSight(control: HTMLElement): boolean {
  return (
    matches(control, '[aria-hidden=true],[hidden]') ||
    !control.checkVisibility() ||
    control.offsetHeight <= 1 ||
    control.offsetWidth <= 1
  );
}

/** Whether a control is hidden although the box around it shows. */
export function isReplaced(control: HTMLElement): boolean {
  return (
    isOutOfSight(control) &&
    (control.parentElement!.checkVisibility() || getComputedStyle(control).display === 'none')
  );
}
