// Small read-only pieces of the inspector: a warning, a call's verdict and a block of JSON.
import { html, nothing, type TemplateResult } from 'lit';
import type { Finding } from '../../../../runtime/src/checks/index.js';
import type { Trial } from './trial.js';

const BADGES: Record<string, string> = { ok: 'done', pending: 'submitted' };

export function findingView({ code, message, fix }: Finding): TemplateResult {
  return html`<p class="finding">${message} ${fix} <small><code>${code}</code></small></p>`;
}

export function verdictView({ verdict, milliseconds }: Trial): TemplateResult | string {
  if (!verdict) return 'Waiting for the reply…';
  const time = milliseconds === undefined ? '' : `${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`;
  return html`<span class="badge ${BADGES[verdict] ?? 'failed'}">${verdict}</span> ${time}`;
}

export function replyView(trial?: Trial): TemplateResult | typeof nothing {
  return trial?.reply === undefined
    ? nothing
    : html`<pre class="reply" tabindex="0" role="group" aria-label="Reply">${trial.reply}</pre>`;
}

export function jsonView(title: string, value: object | undefined): TemplateResult | typeof nothing {
  if (!value || !Object.keys(value).length) return nothing;
  return html`<details><summary>${title}</summary><pre tabindex="0" role="group" aria-label=${title}>${JSON.stringify(value, null, 2)}</pre></details>`;
}
