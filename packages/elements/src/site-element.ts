import type { PropertyDeclarations } from '@lit/reactive-element';
import { BoundElement } from './bound-element.js';
import { SiteBinding } from './live/site-binding.js';
import { invalidate } from './live/watcher.js';
import { TEXT } from './reflection.js';

/**
 * Lets agents read, open and search the site's pages, with `read_page`, `open_page` and `search_site`.
 *
 * @tag webmcp-site
 * @attr {string} content - Selector of what is read on each page. The default is the main landmark, else the body.
 * @attr {string} paths - The pages that agents may read and open, such as `/docs/ /about`. The default is all.
 * @attr {string} search - Address of a Pagefind bundle, such as `/pagefind/`. Without it there is no search.
 * @fires {WebmcpCallEvent} webmcp-call - Before one of its tools runs. Cancelable.
 * @fires {WebmcpResultEvent} webmcp-result - A call succeeded.
 * @fires {WebmcpErrorEvent} webmcp-error - A call failed or was refused.
 * @cssstate waiting - A call waits for the person.
 * @cssstate running - A call is running.
 */
export class WebmcpSiteElement extends BoundElement {
  static override properties: PropertyDeclarations = { content: TEXT, paths: TEXT, search: TEXT };

  declare content?: string;
  declare paths?: string;
  declare search?: string;

  // The page's observer sees each attribute change, also one that a property has written.
  protected readonly binding: SiteBinding = new SiteBinding(this, invalidate, {
    states: this.attachInternals().states,
    read: () => (this.performUpdate(), {}),
  });
}

declare global {
  interface HTMLElementTagNameMap {
    'webmcp-site': WebmcpSiteElement;
  }
}
