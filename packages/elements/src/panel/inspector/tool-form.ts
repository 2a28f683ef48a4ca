import { html, LitElement, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import type { Finding } from '../../../../runtime/src/checks/index.js';
import { hub } from '../../../../runtime/src/hub.js';
import type { Input } from '../../../../runtime/src/types.js';
import type { ListedTool } from '../page-tools.js';
import { Draft } from './draft.js';
import { exampleInput } from './example.js';
import { fieldsView } from './input-fields.js';
import { descriptorFor, placeOf } from './findings.js';
import { findingView, jsonView, replyView, verdictView } from './notes.js';
import { Trial } from './trial.js';

/**
 * One tool in the inspector: a form that calls it, the reply, its warnings and its schemas. It keeps its input and
 * its last reply while it is folded away. It sends `trial`, with the `Trial`, when it starts a call.
 */
export class ToolForm extends LitElement {
  static override properties: PropertyDeclarations = {
    tool: { attribute: false },
    findings: { attribute: false },
  };

  declare tool: ListedTool;
  declare findings: Finding[];

  #draft?: Draft;
  #last?: { trial: Trial; input: Input };
  /** An open dialog makes the rest of the page inert, so a second Cancel button is put inside it. */
  readonly #cancelInDialog = Object.assign(document.createElement('button'), {
    className: 'aside',
    textContent: 'Cancel as the agent',
    onclick: () => this.#last?.trial.cancel(),
  });

  get #isRunning(): boolean {
    return Boolean(this.#last && !this.#last.trial.verdict);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    hub().addEventListener('consent', this.#redraw);
    // An input that was neither edited nor sent is guessed again, as there may be a newer result to draw on.
    if (!this.#draft?.isEdited && !this.#last) this.#draft = undefined;
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    hub().removeEventListener('consent', this.#redraw);
  }

  // The inspector's styles and the panel's parts belong to the shadow root that this element stands in.
  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  protected override render(): TemplateResult {
    const { description, inputSchema = {}, outputSchema, annotations } = descriptorFor(this.tool);
    const draft = (this.#draft ??= new Draft(exampleInput(inputSchema)));
    const canCancel = this.#isRunning && !hub().question;
    return html`<form class="tool" novalidate @submit=${this.#call}>
      <div><p>${description}</p><small>${placeOf(this.tool)}</small></div>
      ${fieldsView(inputSchema, draft, this.#redraw)}
      <div class="actions">
        <button class="primary" aria-disabled=${this.#isRunning || Boolean(draft.fault)}>Call tool</button>
        ${canCancel ? html`<button type="button" @click=${() => this.#last?.trial.cancel()}>Cancel</button>` : nothing}
        <span role="status">${this.#statusView(draft)}</span>
      </div>
      ${draft.fault ? nothing : replyView(this.#last?.trial)}
      ${this.findings.map(findingView)}
      ${jsonView('Input schema', inputSchema)}${jsonView('Output schema', outputSchema)}${jsonView('Annotations', annotations)}
    </form>`;
  }

  protected override updated(): void {
    const { question } = hub();
    if (this.#isRunning && question?.tool.name === this.tool.name) {
      if (!question.dialog.contains(this.#cancelInDialog))
        question.dialog.querySelector('#answer')!.append(this.#cancelInDialog);
    } else this.#cancelInDialog.remove();
  }

  /** A verdict is shown only beside the input that it was given for. */
  #statusView(draft: Draft): TemplateResult | string {
    if (!this.#last) return '';
    const { trial, input } = this.#last;
    if (this.#isRunning || (draft.input === input && !draft.fault)) return verdictView(trial);
    return draft.fault ? '' : 'The reply below is for the earlier input.';
  }

  #call(event: Event): void {
    event.preventDefault();
    const { input, fault } = this.#draft!;
    if (this.#isRunning || fault) return;
    const trial = new Trial(this.tool.name);
    this.#last = { trial, input };
    trial.addEventListener('change', () => this.#showReply());
    this.dispatchEvent(new CustomEvent('trial', { detail: trial, bubbles: true }));
    void trial.call(this.tool, input);
    this.requestUpdate();
  }

  async #showReply(): Promise<void> {
    this.requestUpdate();
    await this.updateComplete;
    this.querySelector('.reply')?.scrollIntoView({ block: 'nearest' });
  }

  readonly #redraw = (): void => this.requestUpdate();
}

customElements.define('menupan-tool-form', ToolForm);
