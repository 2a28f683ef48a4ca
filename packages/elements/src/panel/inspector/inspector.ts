import { type CSSResultGroup, html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { Finding } from '../../../../runtime/src/checks/index.js';
import { theme } from '../../../../runtime/src/consent/ui/theme.js';
import { findHost } from '../../../../runtime/src/host.js';
import { liveTool } from '../../../../runtime/src/hub.js';
import { OUTCOME_TOOL } from '../../../../runtime/src/pending.js';
import type { ListedTool } from '../page-tools.js';
import { PanelView } from '../panel-view.js';
import { badgesView, controlsView, historyView } from '../shared-views.js';
import { PANEL_STRINGS } from '../strings.js';
import { panelStyles } from '../styles.js';
import { Dock } from './dock.js';
import { findingsFor } from './findings.js';
import { findingView, replyView, verdictView } from './notes.js';
import { inspectorStyles } from './styles.js';
import { ToolForm } from './tool-form.js';
import { Trial } from './trial.js';

/** The checks write English, so the whole inspector does. */
const LOCALE = { strings: PANEL_STRINGS.en, lang: 'en', pageLang: '' };

const NO_TOOLS =
  'This page has no tools. Tag a function with @tool, or add a <webmcp-tool>. The console says why a tool was refused.';
const NO_HOST =
  'This page has no WebMCP. It needs https or localhost, and the polyfill or a browser that has it.';

/** Lets an author play the agent: a tab on the window's edge, and the drawer that it opens. */
export default class Inspector extends PanelView {
  static override styles: CSSResultGroup = [theme, panelStyles, inspectorStyles];

  readonly #dock = new Dock(this, this.panel.hasAttribute('open'));
  /** Forms are kept by name, so that what was typed outlasts folding and a change to the tool. */
  readonly #forms = new Map<string, ToolForm>();
  /** The name of the unfolded tool. It is empty once the author has folded them all. */
  #selected?: string;
  #latestTrial?: Trial;
  #fromPreviousPage?: Trial;
  /** The call that `read_outcome` answers for: the latest whose reply was `pending`. */
  #pendingTrial?: Trial;
  #checked?: { tools: ListedTool[]; off?: string; findings: Finding[] };

  protected override willUpdate(): void {
    const outcomeTool = this.page.tools.find(({ name }) => name === OUTCOME_TOOL)?.ours;
    if (!this.#latestTrial) {
      this.#fromPreviousPage = Trial.fromPreviousPage(Boolean(outcomeTool));
      if (this.#fromPreviousPage) this.#follow(this.#fromPreviousPage);
    }
    // The list may still hold the `read_outcome` of an earlier call, which has been withdrawn since.
    const isOffered = outcomeTool && liveTool(OUTCOME_TOOL) === outcomeTool;
    if (isOffered && this.#pendingTrial?.verdict === 'pending')
      void this.#pendingTrial.readOutcome(outcomeTool);
    this.#selected ??= this.page.tools.find(({ name }) => name !== OUTCOME_TOOL)?.name;
  }

  protected override render(): TemplateResult {
    return this.#dock.isOpen ? this.#drawerView() : this.#launcherView();
  }

  #follow(trial: Trial): void {
    const onChange = (): void => {
      if (trial.verdict === 'pending') this.#pendingTrial = trial;
      this.requestUpdate();
    };
    this.#latestTrial = trial;
    trial.addEventListener('change', onChange);
    onChange();
  }

  /** Shows the latest call if no tool's form does: it was made on the page before, or its tool has gone since. */
  #strayCallView(): TemplateResult | typeof nothing {
    const trial = this.#latestTrial;
    if (!trial) return nothing;
    if (trial === this.#fromPreviousPage) return callView(trial, 'led to this page');
    return this.page.tools.some(({ name }) => name === trial.name)
      ? nothing
      : callView(trial, 'is no longer offered');
  }

  #launcherView(): TemplateResult {
    return html`<button class="surface primary launcher" lang="en" dir="ltr" data-webmcp-ignore @click=${() => this.#setOpen(true)}>
      Play the agent <span class="badge">${count(this.page.tools.length, 'tool')}</span>${warningBadge(this.#findings)}</button>`;
  }

  #drawerView(): TemplateResult {
    const { tools } = this.page;
    const items = repeat(
      tools,
      ({ name }) => name,
      (tool) => this.#toolView(tool),
    );
    const onTrial = ({ detail }: CustomEvent<Trial>): void => this.#follow(detail);
    return html`<aside class="surface panel drawer" part="panel" aria-labelledby="heading" lang="en" dir="ltr"
      data-webmcp-ignore @keydown=${this.#onKey} @trial=${onTrial}>
      <div class="row top"><h2 id="heading" part="heading">Tool inspector</h2>
        <button @click=${() => this.#setOpen(false)}>Close</button></div>
      ${this.#strayCallView()}
      <div class="tools">${this.#findings.filter(({ tool }) => !tool).map(findingView)}${
        tools.length ? html`<ul part="tools">${items}</ul>` : html`<p>${findHost() ? NO_TOOLS : NO_HOST}</p>`
      }</div>
      <div>${controlsView(this.page, LOCALE.strings)}</div>
      ${historyView(this.page, LOCALE)}</aside>`;
  }

  #toolView(tool: ListedTool): TemplateResult {
    const { name } = tool;
    const findings = this.#findings.filter((finding) => finding.tool === name);
    const isSelected = name === this.#selected;
    return html`<li><button class="row name" aria-expanded=${isSelected} @click=${(event: Event) => this.#toggle(name, event)}>
      <code>${name}</code>${warningBadge(findings)}${badgesView(tool, this.page, LOCALE.strings)}</button>
      ${isSelected ? Object.assign(this.#formFor(name), { tool, findings }) : nothing}</li>`;
  }

  #formFor(name: string): ToolForm {
    if (!this.#forms.has(name)) this.#forms.set(name, new ToolForm());
    return this.#forms.get(name)!;
  }

  /** The checks compare every tool with every other, so they run again only when the list has changed. */
  get #findings(): Finding[] {
    const { tools } = this.page;
    const off = this.panel.checksOff;
    if (this.#checked?.tools !== tools || this.#checked.off !== off)
      this.#checked = { tools, off, findings: findingsFor(tools, off) };
    return this.#checked.findings;
  }

  async #toggle(name: string, { currentTarget }: Event): Promise<void> {
    const isOpening = name !== this.#selected;
    this.#selected = isOpening ? name : '';
    this.requestUpdate();
    await this.updateComplete;
    if (isOpening) await this.#formFor(name).updateComplete;
    // The tool that folded may have been above this one, and has then pulled it out of view.
    (currentTarget as Element).parentElement!.scrollIntoView({ block: isOpening ? 'start' : 'nearest' });
  }

  async #setOpen(isOpen: boolean): Promise<void> {
    this.#dock.setOpen(isOpen);
    await this.updateComplete;
    this.querySelector('button')!.focus();
  }

  #onKey(event: KeyboardEvent): void {
    // Typing here is not meant for the page's shortcuts.
    event.stopPropagation();
    // An Escape that repeats was pressed to close the consent dialog, and is still held.
    if (event.key === 'Escape' && !event.repeat) void this.#setOpen(false);
  }
}

customElements.define('menupan-inspector', Inspector);

function callView(trial: Trial, heading: string): TemplateResult {
  const why =
    trial.verdict === 'pending'
      ? 'This page has not offered read_outcome, so nothing shows how the call went.'
      : 'The call had no outcome to wait for. Its reply stayed on the page before.';
  return html`<div class="carried">
    <div class="actions"><b><code>${trial.name}</code> ${heading}</b><span role="status">${verdictView(trial)}</span></div>
    ${trial.verdict && trial.reply === undefined ? html`<small>${why}</small>` : replyView(trial)}</div>`;
}

function warningBadge({ length }: Finding[]): TemplateResult | typeof nothing {
  return length ? html`<span class="badge warning">${count(length, 'warning')}</span>` : nothing;
}

function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}
