import { type PropertyDeclarations, ReactiveElement } from '@lit/reactive-element';
import { eventualHost, whenHost } from '../../../runtime/src/host.js';
import type { PanelView } from './panel-view.js';
import type { PanelStrings } from './strings.js';

/**
 * Shows visitors the page's tools, recent calls and remembered approvals, with a switch that turns the site's
 * tools off. In a browser without WebMCP it shows nothing.
 *
 * @example
 * ```html
 * <webmcp-panel></webmcp-panel>
 * ```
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
 * @csspart pause - The notice that agents may not ask for a while.
 * @csspart resume - The button that ends that pause.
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

  #view?: PanelView;

  // The views load only here, so that a page without a panel fetches neither them nor Lit's templates.
  protected override async updated(): Promise<void> {
    const { inspect } = this;
    if (!(await whenHost()) && !inspect) {
      this.#show(undefined);
      return void eventualHost().then(() => this.requestUpdate());
    }
    const { default: View } = await (inspect
      ? import('./inspector/inspector.js')
      : import('./visitor-panel.js'));
    if (inspect !== this.inspect) return;
    if (this.#view instanceof View) this.#view.requestUpdate();
    else this.#show(new View(this));
  }

  #show(view: PanelView | undefined): void {
    this.#view?.remove();
    this.#view = view && this.renderRoot.appendChild(view);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'webmcp-panel': WebmcpPanelElement;
  }
}
