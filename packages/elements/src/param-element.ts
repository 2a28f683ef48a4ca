import { type PropertyDeclarations, ReactiveElement } from '@lit/reactive-element';
import { FLAG, TEXT } from './reflection.js';

/**
 * Declares one parameter of the `<webmcp-tool>` around it. On a form, it names a field to offer.
 *
 * @tag webmcp-param
 * @attr {string} name - The parameter's name.
 * @attr {'string' | 'number' | 'integer' | 'boolean' | 'array' | 'date' | 'email' | 'url'} type - The default is `string`.
 * @attr {boolean} required - A call must give it.
 * @attr {string} description - What the agent should put here.
 * @attr {string} options - The allowed values: a list with commas, or a JSON array.
 * @attr {string} min - The least value, length of text or number of items.
 * @attr {string} max - The greatest value, length of text or number of items.
 * @attr {string} pattern - A regular expression that the whole value must match.
 * @attr {string} default - The value when a call gives none.
 * @attr {string} value - On a form, fixes the field to this value and keeps it out of the schema.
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

  declare name?: string;
  declare type?: string;
  declare required?: boolean;
  declare description?: string;
  declare options?: string;
  declare min?: string;
  declare max?: string;
  declare pattern?: string;
  declare default?: string;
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
