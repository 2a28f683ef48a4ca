// The drop-in script's build puts this in place of `@lit/reactive-element`, which would be a quarter of what
// a page loads to register. It holds the part of that class that our elements use; they have no templates.
import type { PropertyDeclaration, PropertyDeclarations } from '@lit/reactive-element';

const attributeOf = (name: string, { attribute = name }: PropertyDeclaration): string => attribute as string;

export class ReactiveElement extends HTMLElement {
  static properties: PropertyDeclarations = {};

  static get observedAttributes(): string[] {
    return Object.entries(this.properties).flatMap(([name, options]) => {
      const attribute = attributeOf(name, options);
      const { type, reflect } = options;
      Object.defineProperty(this.prototype, name, {
        configurable: true,
        get(this: ReactiveElement): unknown {
          if (!attribute || this.#values.has(attribute)) return this.#values.get(attribute || name);
          const text = this.getAttribute(attribute);
          if (type === Boolean) return text !== null;
          return text === null
            ? undefined
            : type === Number
              ? Number(text)
              : type === Object
                ? parseJson(text)
                : text;
        },
        set(this: ReactiveElement, value: unknown): void {
          if (!reflect) this.#values.set(attribute || name, value);
          else if (type === Boolean) this.toggleAttribute(attribute, Boolean(value));
          else if (value == null) this.removeAttribute(attribute);
          else this.setAttribute(attribute, String(value));
          this.requestUpdate();
        },
      });
      return attribute || [];
    });
  }

  renderRoot?: HTMLElement | ShadowRoot;
  hasUpdated = false;
  updateComplete: Promise<boolean> = Promise.resolve(true);
  readonly #values = new Map<string, unknown>();
  #isPending = false;

  constructor() {
    super();
    // Values that a script set before the element was defined would hide the accessors.
    for (const [name, value] of Object.entries(this)) {
      if (
        Object.hasOwn((this.constructor as typeof ReactiveElement).properties, name) &&
        Reflect.deleteProperty(this, name)
      )
        Reflect.set(this, name, value);
    }
  }

  connectedCallback(): void {
    this.renderRoot ??= this.createRenderRoot();
    if (!this.hasUpdated) this.requestUpdate();
  }

  disconnectedCallback(): void {}

  attributeChangedCallback(attribute: string): void {
    this.#values.delete(attribute);
    this.requestUpdate();
  }

  requestUpdate(): void {
    if (this.#isPending || !this.renderRoot) return;
    this.#isPending = true;
    this.updateComplete = Promise.resolve().then(() => (this.performUpdate(), true));
  }

  protected performUpdate(): void {
    if (!this.#isPending) return;
    this.#isPending = false;
    this.update();
    this.hasUpdated = true;
    this.updated();
  }

  protected createRenderRoot(): HTMLElement | ShadowRoot {
    return this.shadowRoot ?? this.attachShadow({ mode: 'open' });
  }

  protected update(): void {}

  protected updated(): void {}
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
