import { type PropertyDeclarations, ReactiveElement } from '@lit/reactive-element';
import { FLAG, TEXT } from './reflection.js';

/**
 * Declares one parameter of the `<webmcp-tool>` around it. On a form, it names a field to offer.
 *
 * @example
 * ```html
 * <webmcp-tool name="check_stock" description="Say how many of a product are left." readonly src="/api/stock/{sku}">
 *   <webmcp-param name="sku" required description="The product code."></webmcp-param>
 * </webmcp-tool>
 * ```
 *
 * @tag webmcp-param
 */
export class WebmcpParamElement extends ReactiveElement {
  static override properties: PropertyDeclarations = {
    name: TEXT,
    type: TEXT,
    required: FLAG,
    description: TEXT,
    options: TEXT,
    min: TEXT,
    max: TEXT,
    pattern: TEXT,
    default: TEXT,
    value: TEXT,
  };

  /**
   * The parameter's name.
   * @attr name
   */
  declare name?: string;
  /**
   * The parameter's type. The default is `string`.
   * @attr type
   * @type {'string' | 'number' | 'integer' | 'boolean' | 'array' | 'date' | 'email' | 'url'}
   */
  declare type?: string;
  /**
   * Every call must give this parameter.
   * @attr required
   * @type {boolean}
   */
  declare required?: boolean;
  /**
   * What the agent should put here.
   * @attr description
   */
  declare description?: string;
  /**
   * The allowed values: a list with commas, or a JSON array.
   * @attr options
   */
  declare options?: string;
  /**
   * The least value, length of text or number of items.
   * @attr min
   */
  declare min?: string;
  /**
   * The greatest value, length of text or number of items.
   * @attr max
   */
  declare max?: string;
  /**
   * A regular expression that the whole value must match.
   * @attr pattern
   */
  declare pattern?: string;
  /**
   * The value when a call gives none.
   * @attr default
   */
  declare default?: string;
  /**
   * On a form, fixes the field to this value and keeps it out of the schema.
   * @attr value
   */
  declare value?: string;

  protected override createRenderRoot(): this {
    return this;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'webmcp-param': WebmcpParamElement;
  }
}
