import type { PropertyDeclarations } from '@lit/reactive-element';
import { BoundElement } from './bound-element.js';
import { SiteBinding } from './live/site-binding.js';
import { invalidate } from './live/watcher.js';
import { TEXT } from './reflection.js';

/**
 * Lets agents read, open and search the site's pages, with `read_page`, `open_page` and `search_site`.
 *
 * @example
 * ```html
 * <webmcp-site content="main" paths="/docs/ /blog/" search="/pagefind/"></webmcp-site>
 * ```
 *
 * @tag webmcp-site
 * @fires {WebmcpCallEvent} webmcp-call - Before one of its tools runs. Cancelable.
 * @fires {WebmcpResultEvent} webmcp-result - A call succeeded.
 * @fires {WebmcpErrorEvent} webmcp-error - A call failed or was refused.
 * @cssstate waiting - A call waits for the person.
 * @cssstate running - A call is running.
 */
export class WebmcpSiteElement extends BoundElement {
  static override properties: PropertyDeclarations = { content: TEXT, paths: TEXT, search: TEXT };

  /**
   * The selector of what is read on each page. The default is the main landmark, else the body.
   * @attr content
   */
  declare content?: string;
  /**
   * The pages that agents may read and open, such as `/docs/ /about`. The default is all.
   * @attr paths
   */
  declare paths?: string;
  /**
   * The address of a Pagefind bundle, such as `/pagefind/`. Without it there is no search.
   * @attr search
   */
  declare search?: string;

  // This element needs no `update` hook, because the watcher sees each attribute that a property reflects.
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
