/** A screen with less room than this, in lines of the page's text, gets the dialog's compact layout. */
const ROOMY = { width: 17, height: 19 };

/**
 * Keeps an open dialog inside the part of the page that is on screen, until `signal` aborts. CSS alone centres it
 * in the layout viewport, which on a phone is larger than the screen if the page is too wide or is zoomed in.
 */
export function fitToScreen(dialog: HTMLElement, signal: AbortSignal): void {
  // Only a document that is no longer shown lacks a visual viewport.
  const screen = visualViewport!;
  let fittedScale = screen.scale;
  const fit = (): void => {
    const { offsetLeft, offsetTop, width, height, scale } = screen;
    fittedScale = scale;
    const box = { left: offsetLeft - layoutViewportLeft(dialog), top: offsetTop, width, height };
    // The dialog undoes the page's zoom, so its own pixels are those of the screen.
    dialog.style.setProperty('--screen-zoom', String(1 / scale));
    for (const [name, pixels] of Object.entries(box))
      dialog.style.setProperty(`--screen-${name}`, `${pixels * scale}px`);
    const line = parseFloat(getComputedStyle(dialog).fontSize) / scale;
    dialog.classList.toggle('compact', width < ROOMY.width * line || height < ROOMY.height * line);
  };
  // A person who pinches the open dialog wants it larger, so it then stays where it is.
  const follow = (): unknown => screen.scale <= fittedScale && fit();
  for (const type of ['resize', 'scroll']) screen.addEventListener(type, follow, { signal });
  addEventListener('resize', fit, { signal });
  fit();
}

/** A wide right-to-left page overflows to the left, so `left: 0` lies off the screen. No property says by how much. */
function layoutViewportLeft(dialog: HTMLElement): number {
  dialog.classList.add('at-left-edge');
  const { left } = dialog.getBoundingClientRect();
  dialog.classList.remove('at-left-edge');
  return left;
}
