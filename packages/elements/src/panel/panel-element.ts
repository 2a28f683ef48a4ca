import { type PropertyDeclarations, ReactiveElement } from '@lit/reactive-element';
import { eventualHost, whenHost } from '../../../runtime/src/host.js';
import { type CallRecord, hub } from '../../../runtime/src/hub.js';
import type { PanelStrings } from './strings.js';

/**
 * Shows visitors the page's tools, recent calls and remembered approvals, with a switch that turns the site's
 * tools off. In a browser without WebMCP it shows nothing.
 *
 * @tag webmcp-panel
 * @attr {boolean} inspect - For authors: floats, and also shows schemas and warnings and calls tools.
 * @attr {boolean} open - With `inspect`, starts opened.
 * @attr {string} checks-off - With `inspect`, the codes of the checks to leave out, separated by spaces.
 * @attr {string} strings - A JSON object that replaces the built-in strings.
 * @csspart panel - The whole panel.
 * @csspart heading - The heading.
 * @csspart switch - The checkbox that turns the site's tools on and off.
 * @csspart status - The line that announces a call.
 * @csspart tools - The list of tools.
 * @csspart calls - The list of recent calls.
 * @csspart approvals - The list of remembered approvals.
 * @csspart forget - A button that forgets an approval.
 * @cssprop --webmcp-color-scheme - `light` or `dark`; the visitor's preference by default.
 * @cssprop --webmcp-background - The background colour.
 * @cssprop --webmcp-color - The text colour.
 * @cssprop --webmcp-accent - The colour of the switch and the focus ring.
 * @cssprop --webmcp-accent-color - The text colour on the accent.
 * @cssprop --webmcp-border-color - The colour of borders.
 * @cssprop --webmcp-radius - The corner radius.
 * @cssprop --webmcp-font - The font family.
 */
export class WebmcpPanelElement extends ReactiveElement {
  static override properties: PropertyDeclarations = {
    inspect: { type: Boolean },
    checksOff: { attribute: 'checks-off' },
    strings: { type: Object },
  };

  declare inspect?: boolean;
  declare checksOff?: string;
  /** Replaces built-in strings, by key. */
  declare strings?: Partial<PanelStrings>;

  #mounted?: AbortController;

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#mounted?.abort();
  }

  protected override async updated(): Promise<void> {
    this.#mounted?.abort();
    const { signal } = (this.#mounted = new AbortController());
    // An agent may call before the view has loaded.
    const missed = new Set<CallRecord>();
    const keep = (event: Event): unknown => missed.add((event as CustomEvent<CallRecord>).detail);
    hub().addEventListener('call', keep);
    try {
      if (!(await whenHost()) && !this.inspect) return void eventualHost().then(() => this.requestUpdate());
      const view = await (this.inspect ? import('./inspector/inspector.js') : import('./panel-view.js'));
      if (this.isConnected && !signal.aborted) view.mount(this, { signal, missed });
    } finally {
      hub().removeEventListener('call', keep);
    }
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'webmcp-panel': WebmcpPanelElement;
  }
}
