import { html, type TemplateResult } from 'lit/html.js';
import { keyed } from 'lit/directives/keyed.js';
import type { Finding } from '../../../../runtime/src/checks/index.js';
import { findHost } from '../../../../runtime/src/host.js';
import { OUTCOME_TOOL } from '../../../../runtime/src/pending.js';
import { liveView, type Mounting, type PanelState } from '../live-view.js';
import type { ListedTool } from '../page-tools.js';
import type { WebmcpPanelElement } from '../panel-element.js';
import { badgesView, historyView, switchView } from '../panel-view.js';
import { PANEL_STRINGS } from '../strings.js';
import { panelStyles } from '../styles.js';
import { keepOpen, makeRoom, placeLauncher, wasOpen } from './dock.js';
import { findingsFor } from './findings.js';
import { inspectorStyles } from './styles.js';
import { type Bench, findingView, toolView } from './tool-view.js';
import { takePendingTrial, Trial } from './trial.js';

/** The checks write English, so the whole inspector does. */
const LOCALE = { strings: PANEL_STRINGS.en, lang: 'en', pageLang: '' };

export function mount(element: HTMLElement, mounting: Mounting): void {
  new Inspector(element as WebmcpPanelElement, mounting);
}

/** A launcher in a corner, and the drawer that it opens. */
class Inspector {
  readonly #element: WebmcpPanelElement;
  readonly #redraw: () => void;
  readonly #benches = new Map<string, Bench>();
  #isOpen: boolean;
  #selected?: string;
  #followed?: ListedTool['ours'];
  #checked?: { tools: ListedTool[]; findings: Finding[] };

  constructor(element: WebmcpPanelElement, mounting: Mounting) {
    const { signal } = mounting;
    this.#element = element;
    this.#isOpen = element.hasAttribute('open') || wasOpen();
    this.#redraw = liveView(element, mounting, [panelStyles, inspectorStyles], (state) => {
      requestAnimationFrame(() => this.#place());
      this.#followPending(state);
      return this.#isOpen ? this.#drawer(state) : this.#launcher(state);
    });
    makeRoom(this.#isOpen);
    const layout = new ResizeObserver(() => this.#place());
    layout.observe(document.documentElement);
    for (const type of ['resize', 'scrollend']) addEventListener(type, () => this.#place(), { signal });
    signal.addEventListener('abort', () => {
      layout.disconnect();
      makeRoom(false);
    });
  }

  /** Reads the outcome of a call that was made here and was pending, as an agent would. */
  #followPending({ tools }: PanelState): void {
    const tool = tools.find(({ name }) => name === OUTCOME_TOOL);
    if (!tool || tool.ours === this.#followed) return;
    this.#followed = tool.ours;
    if (!takePendingTrial()) return;
    const trial = new Trial(tool, {});
    this.#selected = tool.name;
    this.#benches.set(tool.name, { trial });
    void trial.done.then(this.#redraw);
  }

  #place(): void {
    const launcher = this.#element.shadowRoot!.querySelector<HTMLElement>('.launcher');
    if (launcher) placeLauncher(launcher, this.#element);
  }

  #setOpen(open: boolean): void {
    this.#isOpen = open;
    keepOpen(open);
    makeRoom(open);
    this.#redraw();
    this.#element.shadowRoot!.querySelector('button')!.focus();
  }

  #findings(tools: ListedTool[]): Finding[] {
    if (this.#checked?.tools !== tools)
      this.#checked = { tools, findings: findingsFor(tools, this.#element.checksOff) };
    return this.#checked.findings;
  }

  #launcher({ tools }: PanelState): TemplateResult {
    return html`<button class="surface launcher" lang="en" dir="ltr" data-webmcp-ignore @click=${() => this.#setOpen(true)}>
      Play the agent <span class="badge">${count(tools.length, 'tool')}</span>${warningBadge(this.#findings(tools))}</button>`;
  }

  #drawer(state: PanelState): TemplateResult {
    const { tools } = state;
    const findings = this.#findings(tools);
    this.#selected ??= tools[0]?.name;
    const onKey = (event: KeyboardEvent): void => {
      // Typing here is not meant for the page's shortcuts.
      event.stopPropagation();
      if (event.key === 'Escape') this.#setOpen(false);
    };
    return html`<aside class="surface panel drawer" part="panel" aria-labelledby="heading" lang="en" dir="ltr" data-webmcp-ignore @keydown=${onKey}>
      <div class="row top"><div><h2 id="heading" part="heading">Tool inspector</h2><small>Call this page’s tools as an agent would.</small></div>
        <button @click=${() => this.#setOpen(false)}>Close</button></div>
      <div class="tools">${findings.filter(({ tool }) => !tool).map(findingView)}${
        tools.length
          ? html`<ul part="tools">${tools.map((tool) => this.#item(tool, state, findings))}</ul>`
          : html`<p>${findHost() ? 'This page has no tools. Tag a function with @tool, or add a <webmcp-tool>. The console says why a tool was refused.' : 'This page has no WebMCP. It needs https or localhost, and the polyfill or a browser that has it.'}</p>`
      }</div>
      <div>${switchView(state, LOCALE.strings)}</div>
      ${historyView(state, LOCALE)}</aside>`;
  }

  #item(tool: ListedTool, state: PanelState, all: Finding[]): unknown {
    const { name } = tool;
    const findings = all.filter((finding) => finding.tool === name);
    const isSelected = name === this.#selected;
    const bench = this.#benches.get(name) ?? {};
    this.#benches.set(name, bench);
    const select = (): void => {
      this.#selected = isSelected ? '' : name;
      // A guess that nobody has edited is made anew, as there may be a later reply to draw on.
      if (!bench.draft?.isEdited) bench.draft = undefined;
      this.#redraw();
    };
    return keyed(
      name,
      html`<li><button class="row name" aria-expanded=${isSelected} @click=${select}>
        <code>${name}</code>${warningBadge(findings)}${badgesView(tool, state, LOCALE.strings)}</button>
        ${isSelected ? toolView(tool, findings, bench, this.#redraw) : ''}</li>`,
    );
  }
}

function warningBadge({ length }: Finding[]): TemplateResult | string {
  return length ? html`<span class="badge warning">${count(length, 'warning')}</span>` : '';
}

function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}
