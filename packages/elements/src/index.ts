import { defineElements } from './define-elements.js';
import { Binding } from './live/binding.js';
import { readOtherDeclaration } from './live/other-sources.js';

export { WebmcpConfirmElement } from './confirm/confirm-element.js';
export type { WebmcpCallEvent, WebmcpErrorEvent, WebmcpResultEvent } from './events.js';
export { WebmcpPanelElement } from './panel/panel-element.js';
export { WebmcpParamElement } from './param-element.js';
export { WebmcpToolElement } from './tool-element.js';

Binding.readOther = readOtherDeclaration;
defineElements();
