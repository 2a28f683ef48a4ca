import { css, type CSSResult } from 'lit';

export const panelStyles: CSSResult = css`
:host(:not([hidden])) { display: block }
menupan-visitor-panel { display: block }
.panel { max-width: 36em }
.panel > div { padding: 1em 1.25em }
.panel > div + div { border-top: 1px solid var(--line) }
h3 { margin-bottom: .4em; font-size: .87em; color: var(--muted) }
b { font-weight: 600 }
ul { display: grid; grid-template-columns: 100%; gap: .7em; list-style: none }
[part=calls] { max-height: 15em; overflow: auto }
.row { display: flex; align-items: center; justify-content: space-between; gap: .2em .8em }
.row > button { flex: none; padding: .35em .9em }
li > .row, [part=calls] > .row { flex-wrap: wrap }
.notice {
  display: grid;
  justify-items: start;
  gap: .5em;
  margin-top: .6em;
  padding: .6em .8em;
  font-variant-numeric: tabular-nums;
  background: var(--tint);
  border-inline-start: 3px solid var(--accent);
}
.badges { display: flex; flex-wrap: wrap; gap: .3em }
.badge {
  flex: none;
  padding: .1em .65em;
  font-size: .8em;
  font-weight: 400;
  background: var(--tint);
  border: 1px solid var(--line);
  border-radius: 1em;
}
.done, .submitted { background: color-mix(in srgb, #1a9c55 18%, var(--background)) }
.failed { background: color-mix(in srgb, #e0392d 18%, var(--background)) }
.running, .waiting { color: var(--on-accent); background: var(--accent); border-color: transparent }
[role=status] { font-size: .93em; color: var(--muted) }
.switch { min-height: 44px; padding: .3em 0; cursor: pointer }
[role=switch] {
  appearance: none;
  flex: none;
  display: flex;
  width: 44px;
  height: 26px;
  margin: 0;
  padding: 3px;
  color: var(--muted);
  border: 2px solid;
  border-radius: 13px;
  cursor: inherit;
}
[role=switch]::before { content: ''; border: 8px solid; border-radius: 50% }
[role=switch]:checked {
  justify-content: end;
  color: var(--on-accent);
  background: var(--accent);
  border-color: var(--accent);
}
@media (forced-colors: active) {
  [role=switch]:checked { forced-color-adjust: none; color: HighlightText; background: Highlight; border-color: Highlight; outline-color: CanvasText }
}
`;
