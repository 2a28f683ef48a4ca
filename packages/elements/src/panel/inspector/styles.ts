import { css, type CSSResult, unsafeCSS } from 'lit';

export const TAB_WIDTH = 24;
export const DRAWER_WIDTH = 400;
export const DRAWER_HEIGHT = 'max(55dvh, min(320px, 75dvh))';
/**
 * In a narrower window, the drawer lies below the page. A page's media queries cannot see a drawer beside it, so
 * they would squeeze a wide layout into what is left.
 */
export const WIDE_WINDOW = 1280;

export const inspectorStyles: CSSResult = css`
:host(:not([hidden])), menupan-inspector { display: contents }
.launcher, .drawer { position: fixed; z-index: 2147483000; font-size: 14px; box-shadow: 0 4px 24px #0003 }
.launcher {
  inset: calc(var(--place, .5) * 100%) 0 auto auto;
  translate: 0 calc(var(--place, .5) * -100%);
  display: flex;
  align-items: center;
  gap: .5em;
  width: ${TAB_WIDTH}px;
  padding: .9em 0;
  font: 600 13px/1 var(--webmcp-font, system-ui, sans-serif);
  writing-mode: vertical-rl;
  white-space: nowrap;
  border-radius: 8px 0 0 8px;
  outline-offset: -4px;
  outline-color: var(--on-accent);
}
.launcher .badge { padding: .55em .15em; font-size: 11px; color: var(--color); border: 0 }
.drawer {
  inset: auto 0 0;
  height: ${unsafeCSS(DRAWER_HEIGHT)};
  max-width: none;
  overflow: auto;
  overscroll-behavior: contain;
  scroll-padding: 3.9em 0 1em;
  border-width: 1px 0 0;
  border-radius: 0;
}
@media (width >= ${WIDE_WINDOW}px) {
  .drawer { inset: 0 0 0 auto; width: ${DRAWER_WIDTH}px; height: auto; border-width: 0 0 0 1px }
}
.panel > .top { position: sticky; top: 0; z-index: 1; padding-block: .45em; background: var(--background); box-shadow: 0 1px var(--line) }
.tools, .tool, .carried, .fields { display: grid; grid-template-columns: 100%; gap: .8em }
.tools > ul { gap: .5em }
.tools li { border: 1px solid var(--line); border-radius: 10px }
.name { width: 100%; flex-wrap: wrap; gap: .3em; padding: .6em .8em; border: 0; text-align: start }
.name::before { content: '▸' / ''; color: var(--muted) }
.name[aria-expanded=true]::before { content: '▾' / '' }
.name code { flex: 1 1 auto; font-size: 1em }
menupan-tool-form { display: block }
.tool { padding: .2em .8em .8em }
code, pre, textarea { font-family: ui-monospace, monospace; font-size: .93em }
.fields { grid-template-columns: repeat(auto-fill, minmax(min(17em, 100%), 1fr)); align-items: start; min-width: 0; margin: 0; padding: 0; border: 0 }
.fields:disabled { opacity: .55 }
.field { display: grid; grid-template-columns: 100%; gap: .2em }
.field > .row { flex-wrap: wrap }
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
pre { max-height: min(22em, 35dvh); margin: 0; padding: .7em; overflow: auto; white-space: pre-wrap; background: var(--tint); border-radius: 6px }
.actions { display: flex; flex-wrap: wrap; align-items: center; gap: .6em }
.warning, .finding { background: color-mix(in srgb, #f0a500 18%, var(--background)) }
.finding { padding: .5em .7em; border-inline-start: 3px solid #d18f00; border-radius: 6px }
.finding button { display: block; margin-top: .4em; padding: .3em .8em }
`;
