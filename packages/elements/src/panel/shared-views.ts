// The parts that the visitor's panel and the inspector share.
import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { recentCalls } from '../../../runtime/src/call-log.js';
import { forgetApproval } from '../../../runtime/src/consent/approvals.js';
import { consentNow } from '../../../runtime/src/consent/gates.js';
import { endPause, pauseSecondsLeft } from '../../../runtime/src/consent/pause.js';
import { format, type Locale, minutesAndSeconds } from '../../../runtime/src/consent/ui/locale.js';
import { hub } from '../../../runtime/src/hub.js';
import type { ListedApproval, PageState } from './page-state.js';
import type { ListedTool } from './page-tools.js';
import type { PanelStrings } from './strings.js';
import { switchTools } from './switch.js';
import { titleOf } from './tool-wording.js';

/** The switch, the line that announces calls, and the pause while there is one. */
export function controlsView(page: PageState, strings: PanelStrings): TemplateResult {
  const { off, offUnsaved } = hub();
  const status = off ? strings[offUnsaved ? 'offUnsaved' : 'off'] : announcement(page, strings);
  return html`<label class="row switch"><span>${strings.switch}</span>
      <input type="checkbox" role="switch" part="switch" .checked=${live(!off)}
        @change=${(event: Event) => switchTools(!(event.target as HTMLInputElement).checked)}></label>
    <p role="status" part="status">${status}</p>${off ? nothing : pauseView(strings)}`;
}

/** Recent calls, and remembered approvals if there are any. */
export function historyView(
  { approvals }: PageState,
  { strings, lang }: Locale<PanelStrings>,
): TemplateResult {
  const clock = new Intl.DateTimeFormat(lang === 'ko' ? lang : undefined, { timeStyle: 'short' });
  const calls = recentCalls().map(
    ({ tool, title, time, outcome }) => html`<li class="row">
      <div><span>${titleOf({ name: tool, title }, strings)}</span><small>${clock.format(time)}</small></div>
      <span class="badge ${outcome}">${strings[outcome]}</span></li>`,
  );
  const remembered = approvals.map((approval, at) => approvalView(approval, `approval-${at}`, strings));
  return html`<div><h3 id="calls" tabindex="-1">${strings.calls}</h3>${
    calls.length
      ? html`<ul part="calls" tabindex="0" aria-labelledby="calls">${calls}</ul>`
      : html`<small>${strings.noCalls}</small>`
  }</div>
    ${remembered.length ? html`<div><h3>${strings.approvals}</h3><ul part="approvals">${remembered}</ul></div>` : nothing}`;
}

export function badgesView(
  tool: ListedTool,
  { approvals }: PageState,
  strings: PanelStrings,
): TemplateResult {
  const isApproved = approvals.some((approval) => approval.tool === tool.name && approval.applies);
  const badges = [
    tool.annotations?.readOnlyHint && strings.reads,
    tool.ours && consentNow(tool.ours) === 'dialog' && strings[isApproved ? 'allowed' : 'asks'],
    hub().off && !tool.ours && strings.staysOn,
  ].filter(Boolean);
  return html`<span class="badges">${badges.map((text) => html`<span class="badge">${text}</span>`)}</span>`;
}

function pauseView(strings: PanelStrings): TemplateResult | typeof nothing {
  const seconds = pauseSecondsLeft();
  if (!seconds) return nothing;
  const resume = (event: Event): void => {
    moveFocus(event, '[part=switch]');
    endPause();
  };
  return html`<div class="notice" part="pause">
    <p id="pause">${format(strings.pause, { time: minutesAndSeconds(seconds) })}</p>
    <button part="resume" aria-describedby="pause" @click=${resume}>${strings.resume}</button></div>`;
}

function approvalView(
  { tool, title, scope, applies }: ListedApproval,
  id: string,
  strings: PanelStrings,
): TemplateResult {
  const forget = (event: Event): void => {
    moveFocus(event, '#calls');
    forgetApproval(tool, scope);
  };
  return html`<li class="row">
    <div id=${id}><span>${titleOf({ name: tool, title }, strings)}</span>
      <small>${strings[applies === false ? 'lapsed' : scope]}</small></div>
    <button part="forget" aria-describedby=${id} @click=${forget}>${strings.forget}</button></li>`;
}

/** A button that removes itself would take the focus with it, so it first hands that to a neighbour. */
function moveFocus({ target }: Event, selector: string): void {
  ((target as Node).getRootNode() as ShadowRoot).querySelector<HTMLElement>(selector)!.focus();
}

function announcement({ latestCall }: PageState, strings: PanelStrings): string {
  const call = recentCalls().findLast(({ outcome }) => outcome === 'running') ?? latestCall;
  if (!call) return '';
  return format(strings[call.outcome === 'running' ? 'announceRunning' : 'announceOutcome'], {
    tool: titleOf({ name: call.tool, title: call.title }, strings),
    outcome: strings[call.outcome],
  });
}
