import type { PropertyDeclaration } from '@lit/reactive-element';

// Tools are read from their markup, in the browser as in the build, so every property reflects to its attribute.
export const TEXT: PropertyDeclaration = { reflect: true };
export const FLAG: PropertyDeclaration = { reflect: true, type: Boolean };
