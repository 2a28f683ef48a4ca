// The `menupan/elements` entry. Importing it defines the five elements.
import { eventualHost } from '../../runtime/src/host.js';
import { WebmcpConfirmElement } from './confirm/confirm-element.js';
import { define } from './define.js';
import { refreshStaleTools } from './live/watcher.js';
import { WebmcpPanelElement } from './panel/panel-element.js';
import { WebmcpParamElement } from './param-element.js';
import { WebmcpSiteElement } from './site-element.js';
import { WebmcpToolElement } from './tool-element.js';

export type { WebmcpCallEvent, WebmcpErrorEvent, WebmcpResultEvent } from '../../runtime/src/events.js';
export { WebmcpConfirmElement, WebmcpPanelElement, WebmcpParamElement, WebmcpSiteElement, WebmcpToolElement };

define('webmcp-confirm', WebmcpConfirmElement);
define('webmcp-panel', WebmcpPanelElement);
define('webmcp-param', WebmcpParamElement);
define('webmcp-site', WebmcpSiteElement);
// When a page has two copies of Menupan, only the copy that defines `<webmcp-tool>` watches the markup.
if (define('webmcp-tool', WebmcpToolElement)) void eventualHost().then(() => refreshStaleTools());
