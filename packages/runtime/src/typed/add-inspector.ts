/** Adds the dev server's inspector, unless the page has its own. */
export function addInspector(checksOff: string): void {
  if (document.querySelector('webmcp-panel[inspect]')) return;
  const panel = document.createElement('webmcp-panel');
  panel.setAttribute('inspect', '');
  panel.setAttribute('checks-off', checksOff);
  // Beside the body, it survives a page that rewrites its body, and upsets no `:last-child` or grid.
  document.documentElement.append(panel);
}
