import { type CSSResultGroup, html, type TemplateResult } from 'lit';
import { type Locale, localeAt } from '../../../runtime/src/consent/ui/locale.js';
import { theme } from '../../../runtime/src/consent/ui/theme.js';
import { descriptionOf, titleOf } from './tool-wording.js';
import { PanelView } from './panel-view.js';
import { badgesView, controlsView, historyView } from './shared-views.js';
import { PANEL_STRINGS, type PanelStrings } from './strings.js';
import { panelStyles } from './styles.js';

/** Tells a visitor, in their language, what agents can do on the page and what they have done. */
export default class VisitorPanel extends PanelView {
  static override styles: CSSResultGroup = [theme, panelStyles];

  protected override render(): TemplateResult {
    const locale = localeAt(this.panel, PANEL_STRINGS, [this.panel]);
    const { strings, lang } = locale;
    return html`<div class="surface panel" part="panel" role="group" aria-labelledby="heading" lang=${lang} data-webmcp-ignore>
      <div><h2 id="heading" part="heading">${strings.heading}</h2>${controlsView(this.page, strings)}</div>
      <div><h3>${strings.tools}</h3>${this.#toolsView(locale)}</div>
      ${historyView(this.page, locale)}
    </div>`;
  }

  #toolsView({ strings, pageLang }: Locale<PanelStrings>): TemplateResult {
    const items = this.page.tools.map(
      (tool) => html`<li>
        <div class="row"><b lang=${pageLang}>${titleOf(tool, strings)}</b>${badgesView(tool, this.page, strings)}</div>
        <small lang=${pageLang}>${descriptionOf(tool)}</small></li>`,
    );
    return items.length ? html`<ul part="tools">${items}</ul>` : html`<small>${strings.noTools}</small>`;
  }
}

customElements.define('menupan-visitor-panel', VisitorPanel);
