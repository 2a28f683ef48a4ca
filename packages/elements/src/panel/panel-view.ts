import { html, type TemplateResult } from 'lit/html.js';
import { live } from 'lit/directives/live.js';
import { forgetApproval } from '../../../runtime/src/consent/approvals.js';
import { consentNow } from '../../../runtime/src/consent/gates.js';
import { format, type Locale, localeAt } from '../../../runtime/src/consent/ui/locale.js';
import { hub } from '../../../runtime/src/hub.js';
import type { CallLog } from './call-log.js';
import { liveView, type Mounting, type PanelState } from './live-view.js';
import { type ListedTool, titleOf } from './page-tools.js';
import { PANEL_STRINGS, type PanelStrings } from './strings.js';
import { panelStyles } from './styles.js';
import { switchTools } from './switch.js';

export function mount(element: HTMLElement, mounting: Mounting): void {
  liveView(element, mounting, [panelStyles], (state) => {
    const locale = localeAt(element, PANEL_STRINGS, [element]);
    const { strings, lang } = locale;
    return html`<div class="surface panel" part="panel" role="group" aria-labelledby="heading" lang=${lang} data-webmcp-ignore>
      <div><h2 id="heading" part="heading">${strings.heading}</h2>${switchView(state, strings)}</div>
      <div><h3>${strings.tools}</h3>${toolsView(state, locale)}</div>
      ${historyView(state, locale)}
    </div>`;
  });
}

export function switchView({ log }: PanelState, strings: PanelStrings): TemplateResult {
  const { off, offUnsaved } = hub();
  const status = off ? strings[offUnsaved ? 'offUnsaved' : 'off'] : announcement(log, strings);
  return html`<label class="row switch"><span>${strings.switch}</span>
      <input type="checkbox" role="switch" part="switch" .checked=${live(!off)}
        @change=${(event: Event) => switchTools(!(event.target as HTMLInputElement).checked)}></label>
    <p role="status" part="status">${status}</p>`;
}

/** Recent calls, and remembered approvals if there are any. */
export function historyView(
  { log, approvals }: PanelState,
  { strings, lang }: Locale<PanelStrings>,
): TemplateResult {
  const clock = new Intl.DateTimeFormat(lang === 'ko' ? lang : undefined, { timeStyle: 'short' });
  const calls = log.calls.map(
    ({ tool, title, time, outcome }) => html`<li class="row">
      <div><span>${titleOf({ name: tool, title })}</span><small>${clock.format(time)}</small></div>
      <span class="badge ${outcome}">${strings[outcome]}</span></li>`,
  );
  const remembered = approvals.map(({ tool, title, scope }, at) => {
    const forget = ({ target }: Event): void => {
      // The button is about to go, and would take the focus with it.
      ((target as Node).getRootNode() as ShadowRoot).querySelector<HTMLElement>('#calls')!.focus();
      forgetApproval(tool, scope);
    };
    return html`<li class="row">
      <div id="approval-${at}"><span>${titleOf({ name: tool, title })}</span><small>${strings[scope]}</small></div>
      <button part="forget" aria-describedby="approval-${at}" @click=${forget}>${strings.forget}</button></li>`;
  });
  return html`<div><h3 id="calls" tabindex="-1">${strings.calls}</h3>${
    calls.length
      ? html`<ul part="calls" tabindex="0" aria-labelledby="calls">${calls}</ul>`
      : html`<small>${strings.noCalls}</small>`
  }</div>
    ${remembered.length ? html`<div><h3>${strings.approvals}</h3><ul part="approvals">${remembered}</ul></div>` : ''}`;
}

function toolsView(state: PanelState, { strings, pageLang }: Locale<PanelStrings>): TemplateResult {
  if (!state.tools.length) return html`<small>${strings.noTools}</small>`;
  return html`<ul part="tools">${state.tools.map(
    (
      tool,
    ) => html`<li><div class="row"><b lang=${pageLang}>${titleOf(tool)}</b>${badgesView(tool, state, strings)}</div>
      <small lang=${pageLang}>${tool.description}</small></li>`,
  )}</ul>`;
}

export function badgesView(
  tool: ListedTool,
  { approved }: PanelState,
  strings: PanelStrings,
): TemplateResult {
  const badges = [
    tool.annotations?.readOnlyHint && strings.reads,
    tool.ours && consentNow(tool.ours) === 'dialog' && strings[approved.has(tool.name) ? 'allowed' : 'asks'],
    hub().off && !tool.ours && strings.staysOn,
  ];
  return html`<span class="badges">${badges.map((text) => (text ? html`<span class="badge">${text}</span>` : ''))}</span>`;
}

function announcement({ calls, latest }: CallLog, strings: PanelStrings): string {
  const call = calls.findLast(({ outcome }) => outcome === 'running') ?? latest;
  if (!call) return '';
  return format(strings[call.outcome === 'running' ? 'announceRunning' : 'announceOutcome'], {
    tool: titleOf({ name: call.tool, title: call.title }),
    outcome: strings[call.outcome],
  });
}
