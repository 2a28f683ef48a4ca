import { defineElements } from './define-elements.js';

export { WebmcpConfirmElement } from './confirm/confirm-element.js';
export type { WebmcpCallEvent, WebmcpErrorEvent, WebmcpResultEvent } from '../../runtime/src/events.js';
export { WebmcpPanelElement } from './panel/panel-element.js';
export { WebmcpParamElement } from './param-element.js';
export { WebmcpSiteElement } from './site-element.js';
export { WebmcpToolElement } from './tool-element.js';

defineElements();
