import { html, type TemplateResult } from 'lit/html.js';
import type { Finding } from '../../../../runtime/src/checks/index.js';
import type { ListedTool } from '../page-tools.js';
import { Draft } from './draft.js';
import { exampleInput } from './example.js';
import { fieldsView } from './fields.js';
import { descriptorFor, placeOf } from './findings.js';
import { Trial } from './trial.js';

/** What the author has typed for one tool and its last call. It outlasts edits to the tool. */
export interface Bench {
  draft?: Draft;
  trial?: Trial;
}

/** One tool: its warnings, a form that calls it, the reply, and its schemas. */
export function toolView(
  tool: ListedTool,
  findings: Finding[],
  bench: Bench,
  redraw: () => void,
): TemplateResult {
  const { description, inputSchema = {}, outputSchema, annotations } = descriptorFor(tool);
  const draft = (bench.draft ??= new Draft(exampleInput(inputSchema, Trial.lastResult)));
  const { trial } = bench;
  const isRunning = Boolean(trial && !trial.verdict);
  const call = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (isRunning || draft.fault) return;
    const form = event.currentTarget as HTMLFormElement;
    bench.trial = new Trial(tool, draft.input);
    redraw();
    await bench.trial.done;
    redraw();
    form.querySelector('.reply')?.scrollIntoView({ block: 'nearest' });
  };
  return html`<form class="tool" novalidate @submit=${call}>
    <div><p>${description}</p><small><code>${placeOf(tool)}</code></small></div>
    ${findings.map(findingView)}
    ${fieldsView(inputSchema, draft, redraw)}
    <div class="actions"><button class="primary" aria-disabled=${isRunning || Boolean(draft.fault)}>Call tool</button>
      ${isRunning ? html`<button type="button" @click=${() => trial?.cancel()}>Cancel</button>` : ''}
      <span role="status">${trial && verdictView(trial)}</span></div>
    ${trial?.verdict ? html`<pre class="reply" tabindex="0" role="group" aria-label="Reply">${trial.reply}</pre>` : ''}
    ${jsonView('Input schema', inputSchema)}${jsonView('Output schema', outputSchema)}${jsonView('Annotations', annotations)}
  </form>`;
}

export function findingView({ code, message, fix }: Finding): TemplateResult {
  return html`<p class="finding">${message} ${fix} <small><code>${code}</code></small></p>`;
}

const BADGES: Record<string, string> = { ok: 'done', pending: 'submitted' };

function verdictView({ verdict, milliseconds }: Trial): TemplateResult | string {
  if (!verdict) return 'Waiting for the reply…';
  return html`<span class="badge ${BADGES[verdict] ?? 'failed'}">${verdict}</span> ${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`;
}

function jsonView(title: string, value: object | undefined): TemplateResult | string {
  if (!value || !Object.keys(value).length) return '';
  return html`<details><summary>${title}</summary><pre tabindex="0" role="group" aria-label=${title}>${JSON.stringify(value, null, 2)}</pre></details>`;
}
