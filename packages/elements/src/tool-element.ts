import type { PropertyDeclarations, PropertyValues } from '@lit/reactive-element';
import type { Input, JsonSchema, ToolContext } from '../../runtime/src/types.js';
import { BoundElement } from './bound-element.js';
import { ToolBinding } from './live/tool-binding.js';
import { invalidate } from './live/watcher.js';
import type { CustomField } from './markup/form-offer.js';
import { FLAG, TEXT } from './reflection.js';

/** This is written as a method, so that TypeScript accepts a function that declares a narrower input type. */
type Execute = { execute(input: Input, context: ToolContext): unknown }['execute'];

/**
 * Offers a form, a button, an endpoint, a page region or a function to agents, while it is connected.
 *
 * @example
 * ```html
 * <webmcp-tool name="search_products" description="Find products by keyword." readonly autosubmit result-from="#results">
 *   <form action="/search"><label>Keyword <input name="q" required></label></form>
 * </webmcp-tool>
 * ```
 *
 * @tag webmcp-tool
 * @fires {WebmcpCallEvent} webmcp-call - After consent, before the tool runs. Cancelable.
 * @fires {WebmcpResultEvent} webmcp-result - A call succeeded.
 * @fires {WebmcpErrorEvent} webmcp-error - A call failed or was refused.
 * @cssstate registered - Agents can see the tool.
 * @cssstate waiting - A call waits for the person.
 * @cssstate running - A call is running.
 */
export class WebmcpToolElement extends BoundElement {
  static override properties: PropertyDeclarations = {
    name: TEXT,
    description: TEXT,
    label: TEXT,
    readonly: FLAG,
    untrusted: FLAG,
    consequential: FLAG,
    disabled: FLAG,
    unlisted: FLAG,
    autosubmit: FLAG,
    resultFrom: { ...TEXT, attribute: 'result-from' },
    errorFrom: { ...TEXT, attribute: 'error-from' },
    successFrom: { ...TEXT, attribute: 'success-from' },
    timeout: { ...TEXT, type: Number },
    agentField: { ...TEXT, attribute: 'agent-field' },
    use: TEXT,
    src: TEXT,
    method: TEXT,
    target: TEXT,
    key: TEXT,
    submitter: TEXT,
    fields: { attribute: false },
    execute: { attribute: false },
    inputSchema: { attribute: false },
  };

  /**
   * The tool's name: ASCII letters, digits, `_`, `.` and `-`.
   * @attr name
   */
  declare name?: string;
  /**
   * What the tool does, and when to use it.
   * @attr description
   */
  declare description?: string;
  /**
   * The tool's title, for people.
   * @attr label
   */
  declare label?: string;
  /**
   * The tool changes nothing.
   * @attr readonly
   * @type {boolean}
   */
  declare readonly?: boolean;
  /**
   * The result may hold text that others wrote.
   * @attr untrusted
   * @type {boolean}
   */
  declare untrusted?: boolean;
  /**
   * The tool always asks first, and no approval is remembered.
   * @attr consequential
   * @type {boolean}
   */
  declare consequential?: boolean;
  /**
   * The tool is not offered.
   * @attr disabled
   * @type {boolean}
   */
  declare disabled?: boolean;
  /**
   * The tool is left out of the manifest.
   * @attr unlisted
   * @type {boolean}
   */
  declare unlisted?: boolean;
  /**
   * Run without the person's own submit or a dialog.
   * @attr autosubmit
   * @type {boolean}
   */
  declare autosubmit?: boolean;
  /**
   * The selector of the region whose text is the result.
   * @attr result-from
   */
  declare resultFrom?: string;
  /**
   * The selector of the page's error messages. A match is a failure.
   * @attr error-from
   */
  declare errorFrom?: string;
  /**
   * The selector of something that must be visible for the call to be `ok`.
   * @attr success-from
   */
  declare successFrom?: string;
  /**
   * The seconds that the tool may run. The default is 120.
   * @attr timeout
   */
  declare timeout?: number;
  /**
   * The name of a hidden field that is added to an agent's submissions.
   * @attr agent-field
   */
  declare agentField?: string;
  /**
   * The name of a `@conditional` typed function.
   * @attr use
   */
  declare use?: string;
  /**
   * The address of an endpoint on this origin, with `{param}` placeholders.
   * @attr src
   */
  declare src?: string;
  /**
   * The endpoint's HTTP method. The default is GET.
   * @attr method
   */
  declare method?: string;
  /**
   * The selector of a form, of repeated forms or of a button, when not inside.
   * @attr target
   */
  declare target?: string;
  /**
   * The name of the hidden field that tells repeated forms apart.
   * @attr key
   */
  declare key?: string;
  /**
   * The selector of the button that submits the form, looked up after filling.
   * @attr submitter
   */
  declare submitter?: string;
  /**
   * How to read and write fields that Menupan cannot operate by itself, by name.
   *
   * @example
   * tool.fields = { body: { get: () => editor.getText(), set: (text) => editor.setText(text) } };
   */
  declare fields?: Record<string, CustomField>;
  /**
   * The function that a call runs, with validated input. It replaces any other source, and its value is the result.
   *
   * @example
   * tool.execute = ({ sku }) => cart.add(sku);
   */
  declare execute?: Execute;
  /** The JSON Schema of the input of `execute` or of the endpoint. It replaces any `<webmcp-param>` children. */
  declare inputSchema?: JsonSchema;

  protected readonly binding: ToolBinding = new ToolBinding(this, invalidate, {
    states: this.attachInternals().states,
    read: () => {
      this.performUpdate();
      return this;
    },
  });

  protected override update(changed: PropertyValues): void {
    if (this.hasUpdated) invalidate(this.binding);
    super.update(changed);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'webmcp-tool': WebmcpToolElement;
  }
}
