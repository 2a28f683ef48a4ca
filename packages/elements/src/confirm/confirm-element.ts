import { ReactiveElement } from '@lit/reactive-element';
import { hub } from '../../../runtime/src/hub.js';

export class WebmcpConfirmElement extends ReactiveElement {
  override connectedCallback(): void {
    super.connectedCallback();
    hub().gates.add(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    hub().gates.delete(this);
  }
}
