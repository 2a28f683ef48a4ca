import type { PropertyDeclarations, PropertyValues } from '@lit/reactive-element';
import type { Input, JsonSchema, ToolContext } from '../../runtime/src/types.js';
import { BoundElement } from './bound-element.js';
import { ToolBinding } from './live/tool-binding.js';
import { invalidate } from './live/watcher.js';
import type { CustomField } from './markup/form-offer.js';
import { FLAG, TEXT } from './reflection.js';

/** A method's type, so that a function may declare the input that its schema promises. */
type Execute = { execute(input: Input, context: ToolContext): unknown }['execute'];

/**
 * Offers a form, a button, an endpoint, a page region or a function to agents, while it is connected.
 *
 * @tag webmcp-tool
 * @attr {string} name - The tool's name: ASCII letters, digits, `_`, `.` and `-`.
 * @attr {string} description - What the tool does, and when to use it.
 * @attr {string} label - The tool's title, for people.
 * @attr {boolean} readonly - The tool changes nothing.
 * @attr {boolean} untrusted - The result may hold text that others wrote.
 * @attr {boolean} consequential - The tool always asks first, and no approval is remembered.
 * @attr {boolean} disabled - The tool is not offered.
 * @attr {boolean} unlisted - The tool is left out of the manifest.
 * @attr {boolean} autosubmit - Run without the person's own submit or a dialog.
 * @attr {string} result-from - Selector of the region whose text is the result.
 * @attr {string} error-from - Selector of the page's error messages. A match is a failure.
 * @attr {string} success-from - Selector of something that must be visible for the call to be `ok`.
 * @attr {number} timeout - Seconds that the tool may run. The default is 120.
 * @attr {string} agent-field - Name of a hidden field that is added to an agent's submissions.
 * @attr {string} use - Name of a `@conditional` typed function.
 * @attr {string} src - Address of an endpoint on this origin, with `{param}` placeholders.
 * @attr {string} method - The endpoint's HTTP method. The default is GET.
 * @attr {string} target - Selector of a form, of like forms or of a button, when not inside.
 * @attr {string} key - Name of the hidden field that tells like forms apart.
 * @attr {string} submitter - Selector of the button that submits the form, looked up after filling.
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

  declare name?: string;
  declare description?: string;
  declare label?: string;
  declare readonly?: boolean;
  declare untrusted?: boolean;
  declare consequential?: boolean;
  declare disabled?: boolean;
  declare unlisted?: boolean;
  declare autosubmit?: boolean;
  declare resultFrom?: string;
  declare errorFrom?: string;
  declare successFrom?: string;
  declare timeout?: number;
  declare agentField?: string;
  declare use?: string;
  declare src?: string;
  declare method?: string;
  declare target?: string;
  declare key?: string;
  declare submitter?: string;
  /**
   * How to read and write fields that Menupan cannot operate by itself, by name.
   *
   * @example
   * tool.fields = { body: { get: () => editor.getText(), set: (text) => editor.setText(text) } };
   */
  declare fields?: Record<string, CustomField>;
  /** The function that a call runs. It takes the place of any other source. */
  declare execute?: Execute;
  /** The schema of `execute` or of the endpoint, in place of `<webmcp-param>` children. */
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
