/**
 * Keeps the dialog inside the part of the page that is on screen, until `signal` aborts. CSS alone centres it in
 * the layout viewport, which on a phone is larger than the screen if the page is too wide or is zoomed in.
 */
export function fitToScreen(dialog: HTMLElement, signal: AbortSignal): void {
  // Only a document that is no longer shown lacks a visual viewport.
  const screen = visualViewport!;
  let fittedScale = screen.scale;
  const fit = (): void => {
    const { offsetLeft, offsetTop, width, height, scale } = screen;
    fittedScale = scale;
    // The dialog undoes the page's zoom, so its own pixels are those of the screen.
    dialog.style.setProperty('--screen-zoom', String(1 / scale));
    for (const [name, pixels] of Object.entries({ left: offsetLeft, top: offsetTop, width, height }))
      dialog.style.setProperty(`--screen-${name}`, `${pixels * scale}px`);
  };
  // A person who pinches the open dialog wants it larger, so it then stays where it is.
  const follow = (): unknown => screen.scale <= fittedScale && fit();
  for (const type of ['resize', 'scroll']) screen.addEventListener(type, follow, { signal });
  addEventListener('resize', fit, { signal });
  fit();
}
