import { html, render } from 'lit/html.js';
import { ToolError } from '../tool-error.js';
import type { ConsentRequest } from './consent.js';

/** Shows the request in a modal dialog, and resolves if the person accepts it. */
export async function ask({ tool, input, fields, signal }: ConsentRequest, gate?: Element): Promise<void> {
  signal.throwIfAborted();
  const host = gate ?? document.body.appendChild(document.createElement('webmcp-confirm'));
  const root = host.shadowRoot ?? host.attachShadow({ mode: 'open' });
  const shown = fields ?? Object.entries(input).map(([name, value]) => ({ name, value }));
  const accepted = await new Promise<boolean>((answer) => {
    signal.addEventListener('abort', () => answer(false));
    render(
      html`<dialog part="dialog" role="alertdialog" aria-label=${tool.name} @close=${() => answer(false)}>
        ${shown.map(({ name, value }) => html`<p>${name}: ${JSON.stringify(value)}</p>`)}
        <button part="decline" @click=${() => answer(false)}>Decline</button>
        <button part="accept" @click=${(event: Event) => event.isTrusted && answer(true)}>Accept</button>
      </dialog>`,
      root,
    );
    root.querySelector('dialog')?.showModal();
  });
  render(null, root);
  if (!gate) host.remove();
  if (!accepted) throw new ToolError('The person declined. Nothing ran.', { code: 'declined' });
}
