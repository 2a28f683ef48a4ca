/** Adds the dev server's inspector, unless the page has its own. */
export function addInspector(checksOff: string): void {
  if (document.querySelector('webmcp-panel[inspect]')) return;
  const panel = document.createElement('webmcp-panel');
  panel.setAttribute('inspect', '');
  panel.setAttribute('checks-off', checksOff);
  // Outside the body, the panel survives a page that rewrites its body, and does not disturb `:last-child` or a grid.
  document.documentElement.append(panel);
}
