import { type PropertyDeclarations, ReactiveElement } from '@lit/reactive-element';
import type { DialogStrings } from '../../../runtime/src/consent/dialog/strings.js';
import type { Verify } from '../../../runtime/src/consent/verify.js';
import { whenHost } from '../../../runtime/src/host.js';
import { announceConsentChange, hub } from '../../../runtime/src/hub.js';

const REFLECTED = { reflect: true };
/** Faults are reported after this delay, as the page's scripts may still register the tool that a gate names. */
const REPORT_DELAY_MS = 2000;

/**
 * Asks the person before a tool runs. Inside a tool, or with `tool`, it makes that tool ask. Alone, it is the
 * page's dialog for every tool that asks. A `<template>` child gives rich content.
 *
 * @example
 * ```html
 * <webmcp-confirm tool="place_order" message="Pay and ship to {zip}?" accept="Pay"></webmcp-confirm>
 * ```
 *
 * @tag webmcp-confirm
 * @attr {string} tool - The name of the tool that must ask.
 * @attr {string} message - The question, with `{field}` placeholders.
 * @attr {string} heading - The dialog's heading.
 * @attr {string} accept - The label of the button that accepts.
 * @attr {string} decline - The label of the button that declines.
 * @attr {number} timeout - Seconds that the person has to answer; 50 by default.
 * @attr {'session' | 'always'} remember - Offers the person the choice not to be asked again for this tool.
 * @attr {string} strings - A JSON object that replaces the built-in strings.
 * @csspart dialog - The modal dialog.
 * @csspart site - The line that names the site.
 * @csspart heading - The heading.
 * @csspart message - The question and the rich content.
 * @csspart reason - The line that says why the person is asked, or asked again.
 * @csspart value - A value inside the question.
 * @csspart values - The list of arguments.
 * @csspart remember - The label around the "remember" checkbox.
 * @csspart timer - The time left.
 * @csspart decline - The button that declines.
 * @csspart accept - The button that accepts.
 * @cssprop --webmcp-color-scheme - `light` or `dark`; the visitor's preference by default.
 * @cssprop --webmcp-background - The background colour.
 * @cssprop --webmcp-color - The text colour.
 * @cssprop --webmcp-accent - The colour of the accept button and the focus ring.
 * @cssprop --webmcp-accent-color - The text colour on the accent.
 * @cssprop --webmcp-border-color - The colour of borders.
 * @cssprop --webmcp-radius - The corner radius.
 * @cssprop --webmcp-font - The font family.
 * @cssprop --webmcp-backdrop - What covers the page behind the dialog.
 */
export class WebmcpConfirmElement extends ReactiveElement {
  // The dialog reads attributes, as it also serves an element that is not defined yet.
  static override properties: PropertyDeclarations = {
    tool: REFLECTED,
    message: REFLECTED,
    heading: REFLECTED,
    accept: REFLECTED,
    decline: REFLECTED,
    timeout: REFLECTED,
    remember: REFLECTED,
    strings: { type: Object },
  };

  declare tool?: string;
  declare message?: string;
  declare heading?: string;
  declare accept?: string;
  declare decline?: string;
  declare timeout?: number | string;
  declare remember?: 'session' | 'always';
  /** Replaces built-in strings, by key. */
  declare strings?: Partial<DialogStrings>;
  /** Runs after acceptance, with a copy of the arguments. Anything but `true` refuses the call. */
  declare verify?: Verify;

  override connectedCallback(): void {
    super.connectedCallback();
    hub().gates.add(this);
    announceConsentChange();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    hub().gates.delete(this);
    announceConsentChange();
  }

  // Lit's own method would drop the styles of a dialog that opened before the element was defined.
  protected override createRenderRoot(): ShadowRoot {
    return this.shadowRoot ?? this.attachShadow({ mode: 'open' });
  }

  protected override updated(): void {
    announceConsentChange();
    const isInDoubt = (): unknown =>
      this.remember != null || this.timeout != null || (this.tool && !hub().slots.has(this.tool));
    if (!isInDoubt()) return;
    setTimeout(async () => {
      if (isInDoubt() && this.isConnected && (await whenHost()))
        (await import('./report.js')).reportFaults(this);
    }, REPORT_DELAY_MS);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'webmcp-confirm': WebmcpConfirmElement;
  }
}
