/** The `--webmcp-*` properties that authors theme with. */
export const THEME_PROPERTIES: string[] = [
  'color-scheme',
  'background',
  'color',
  'accent',
  'accent-color',
  'border-color',
  'radius',
  'font',
  'backdrop',
].map((name) => `--webmcp-${name}`);

/** Makes a style sheet to adopt. Unlike a `<style>` element, it works under a strict Content Security Policy. */
export function sheet(css: string): CSSStyleSheet {
  const styles = new CSSStyleSheet();
  styles.replaceSync(css);
  return styles;
}

/** The look that the dialog and the panel share. `.surface` takes nothing from the page but the theme. */
export const theme: CSSStyleSheet = sheet(`
.surface {
  --background: var(--webmcp-background, light-dark(#fff, #1d2027));
  --color: var(--webmcp-color, light-dark(#1a1d24, #edeff4));
  --accent: var(--webmcp-accent, light-dark(#2454d6, #93b2ff));
  --on-accent: var(--webmcp-accent-color, light-dark(#fff, #0e1730));
  --muted: color-mix(in srgb, var(--color) 72%, var(--background));
  --tint: color-mix(in srgb, var(--color) 6%, var(--background));
  --line: var(--webmcp-border-color, color-mix(in srgb, var(--color) 18%, var(--background)));
  --radius: var(--webmcp-radius, 14px);
  color-scheme: var(--webmcp-color-scheme, light dark);
  font: 15px/1.45 var(--webmcp-font, system-ui, sans-serif);
  font-size: max(15px, .9375rem);
  color: var(--color);
  background: var(--background);
  accent-color: var(--accent);
  border: 1px solid var(--line);
  border-radius: var(--radius);
  letter-spacing: normal;
  text-align: left;
  text-indent: 0;
  text-transform: none;
  white-space: normal;
  word-break: keep-all;
  overflow-wrap: anywhere;
  pointer-events: auto;
}
.surface:dir(rtl) { text-align: right }
* { box-sizing: border-box }
h2, h3, p, dl, dd, ul { margin: 0; padding: 0 }
h2, p, span, small { unicode-bidi: plaintext }
h2 { font-size: 1.2em; line-height: 1.3 }
small { display: block; font-size: .87em; color: var(--muted) }
button {
  font: inherit;
  font-weight: 600;
  color: inherit;
  background: none;
  border: 1px solid var(--line);
  border-radius: calc(var(--radius) * .6);
  padding: .6em 1.2em;
  cursor: pointer;
}
button:hover { background: var(--tint) }
button.primary { color: var(--on-accent); background: var(--accent); border-color: transparent }
button[aria-disabled=true] { opacity: .55; cursor: default }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px }
`);
