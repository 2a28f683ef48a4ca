import { adoptStyles, LitElement } from 'lit';
import { PageState } from './page-state.js';
import type { WebmcpPanelElement } from './panel-element.js';

/**
 * The base of what a `<webmcp-panel>` shows: the visitor's panel, or the inspector. They are elements of their own
 * so that a page without a panel never loads their code, nor Lit's templates.
 */
export abstract class PanelView extends LitElement {
  /** The element whose attributes hold the author's settings. */
  protected readonly panel: WebmcpPanelElement;
  protected readonly page: PageState = new PageState(this);

  constructor(panel: WebmcpPanelElement) {
    super();
    this.panel = panel;
  }

  // A view renders into the panel's shadow root, so that `webmcp-panel::part()` reaches its parts.
  protected override createRenderRoot(): HTMLElement {
    adoptStyles(this.panel.shadowRoot!, (this.constructor as typeof LitElement).elementStyles);
    return this;
  }

  protected override shouldUpdate(): boolean {
    return this.page.isReady;
  }
}
