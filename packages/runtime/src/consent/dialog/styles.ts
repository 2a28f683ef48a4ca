import { sheet } from '../ui/theme.js';

// `fitToScreen` sets the `--screen-*` properties and the dialog's classes. `compact` is for large text on a small screen.
// The author's own element is never styled, as a dialog in the top layer takes no room in it.
export const dialogStyles: CSSStyleSheet = sheet(`
:host([data-stand-in]) { display: contents !important }
dialog {
  --screen-width: 100vw;
  --screen-height: 100dvh;
  container-type: inline-size;
  zoom: var(--screen-zoom);
  top: var(--screen-top);
  left: var(--screen-left);
  bottom: calc(100% - var(--screen-top) - var(--screen-height));
  right: calc(100% - var(--screen-left) - var(--screen-width));
  width: min(29em, var(--screen-width) - 16px);
  max-width: none;
  max-height: calc(var(--screen-height) - 16px);
  padding: 0;
  box-shadow: 0 20px 60px #0005;
}
dialog.at-left-edge { left: 0 !important; right: auto !important; margin-left: 0 !important }
dialog[open] { display: flex; flex-direction: column }
::backdrop { background: var(--webmcp-backdrop, #0b0e1699) }
#body, #answer { display: grid; grid-template-columns: 100%; gap: .75em; padding: 1em 1.25em }
#site { padding: 1.15em 1.44em 0 }
#site bdi { color: var(--color); font-weight: 600 }
#body { padding-top: .4em; min-height: 3em; overflow: auto; grid-auto-rows: max-content; outline-offset: -3px }
#answer { border-top: 1px solid var(--line) }
dl { margin-top: .3em; border: 1px solid var(--line); border-radius: calc(var(--radius) * .6); background: var(--tint) }
dl > div { display: grid; grid-template-columns: 35% minmax(0, 1fr); gap: .75em; padding: .5em .75em }
dl > div + div { border-top: 1px solid var(--line) }
dt { color: var(--muted) }
dt, .value { max-height: 6.5em; overflow: auto }
.value { white-space: pre-wrap; font-weight: 600 }
[part=reason] { padding: .5em .75em; border-inline-start: 3px solid var(--accent); background: var(--tint) }
.changes { margin-bottom: .5em; padding-bottom: .5em; border-bottom: 1px solid var(--line) }
.changes .value { max-height: 13em; font-weight: 400 }
del { background: #e5484d33 }
ins { background: #30a46c33; font-weight: 600 }
[part=value] {
  display: inline-block;
  max-width: 100%;
  overflow: hidden;
  vertical-align: middle;
  margin-block: 1px;
  padding: 0 .3em;
  border: 1px solid var(--line);
  border-radius: 5px;
  background: var(--tint);
  font-weight: 600;
}
.lines { white-space: pre-line }
.block { display: block }
.lazy { content-visibility: auto; contain-intrinsic-height: auto 60em }
i { font-weight: 400; color: var(--muted) }
img { max-width: 100% }
label { display: flex; gap: .6em; font-size: .93em }
input { flex: none; width: 1.3em; height: 1.3em; margin: .1em 0 }
#actions { display: flex; flex-wrap: wrap; align-items: center; justify-content: end; gap: .6em }
[role=timer] { flex: 1 0 auto; font-variant-numeric: tabular-nums }
button { min-height: 44px; min-width: 6em }
button.aside { justify-self: start; min-height: 24px; padding: 0; border: 0; font-weight: 400; text-decoration: underline }
#more { color: var(--accent); font-weight: 600 }
[hidden] { display: none }
@container (width < 27em) {
  [role=timer] { width: 100% }
  button { flex: 1 }
}
@container (width >= 17em) { .compact [role=timer] { width: auto } }
.compact :is(#site, #body, #answer) { gap: 6px; padding: 6px 12px; line-height: 1.15 }
.compact #site { padding-bottom: 0 }
.compact #actions { gap: 6px }
.compact dl > div { padding: 4px 10px }
.compact h2 { font-size: 1em; line-height: inherit }
.compact button { min-width: min-content; padding: 8px 16px; overflow-wrap: normal }
@container (width < 17em) {
  dl > div { grid-template-columns: 100%; gap: 0 }
  .compact button { padding: 8px }
}
`);
