import { WebmcpConfirmElement } from './confirm/confirm-element.js';
import { define } from './define.js';
import { WebmcpPanelElement } from './panel/panel-element.js';

export { WebmcpConfirmElement, WebmcpPanelElement };

define('webmcp-confirm', WebmcpConfirmElement);
define('webmcp-panel', WebmcpPanelElement);
