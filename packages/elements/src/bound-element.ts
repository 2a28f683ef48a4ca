import { ReactiveElement } from '@lit/reactive-element';
import type { ToolBinding } from './live/tool-binding.js';
import { invalidate } from './live/watcher.js';

/** The base of `<webmcp-tool>` and `<webmcp-site>`, which render nothing and offer tools while they are connected. */
export abstract class BoundElement extends ReactiveElement {
  protected abstract readonly binding: ToolBinding;

  override connectedCallback(): void {
    super.connectedCallback();
    invalidate(this.binding);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    invalidate(this.binding);
  }

  protected override createRenderRoot(): this {
    return this;
  }
}
