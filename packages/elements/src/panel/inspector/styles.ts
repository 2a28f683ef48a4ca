import { sheet } from '../../../../runtime/src/consent/ui/theme.js';

export const inspectorStyles: CSSStyleSheet = sheet(`
:host(:not([hidden])) { display: contents }
.launcher, .drawer { position: fixed; z-index: 2147483000; font-size: 14px; box-shadow: 0 4px 24px #0003 }
.launcher {
  inset: auto 12px 12px auto;
  display: flex;
  align-items: center;
  gap: .5em;
  padding: .55em .7em .55em 1em;
  font-weight: 600;
  border: 2px solid var(--accent);
  border-radius: 2em;
}
[data-corner~=left] { left: 12px; right: auto }
[data-corner~=top] { top: 12px; bottom: auto }
.drawer {
  inset: 0 0 0 auto;
  width: 400px;
  max-width: none;
  overflow: auto;
  overscroll-behavior: contain;
  scroll-padding: 6em 0 1em;
  border-width: 0 0 0 1px;
  border-radius: 0;
}
@media (width < 800px) {
  .drawer { inset: auto 0 0; width: auto; height: 55dvh; border-width: 1px 0 0 }
}
.top { position: sticky; top: 0; background: var(--background); box-shadow: 0 1px var(--line) }
.tools, .tool { display: grid; grid-template-columns: 100%; gap: .8em }
.tools > ul { gap: .5em }
.tools li { border: 1px solid var(--line); border-radius: 10px }
.name { width: 100%; flex-wrap: wrap; gap: .3em; padding: .6em .8em; border: 0; text-align: start }
.name::before { content: '▸' / ''; color: var(--muted) }
.name[aria-expanded=true]::before { content: '▾' / '' }
.name code { flex: 1 1 auto; font-size: 1em }
.tool { padding: .2em .8em .8em }
code, pre, textarea { font-family: ui-monospace, monospace; font-size: .93em }
.field { display: grid; gap: .2em }
.field input, select, textarea {
  width: 100%;
  padding: .45em .6em;
  color: inherit;
  background: var(--background);
  border: 1px solid var(--muted);
  border-radius: 6px;
}
.field input, select { font: inherit }
::placeholder { color: var(--muted) }
textarea { display: block; resize: vertical }
summary { min-height: 24px; color: var(--muted); cursor: pointer }
.tool > details + details { margin-top: -.7em }
pre { max-height: 22em; margin: 0; padding: .7em; overflow: auto; white-space: pre-wrap; background: var(--tint); border-radius: 6px }
.actions { display: flex; flex-wrap: wrap; align-items: center; gap: .6em }
.warning, .finding { background: color-mix(in srgb, #f0a500 18%, var(--background)) }
.finding { padding: .5em .7em; border-inline-start: 3px solid #d18f00; border-radius: 6px }
`);
