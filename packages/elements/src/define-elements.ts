import { eventualHost } from '../../runtime/src/host.js';
import { WebmcpConfirmElement } from './confirm/confirm-element.js';
import { define } from './define.js';
import { flush } from './live/watcher.js';
import { WebmcpPanelElement } from './panel/panel-element.js';
import { WebmcpParamElement } from './param-element.js';
import { WebmcpSiteElement } from './site-element.js';
import { WebmcpToolElement } from './tool-element.js';

export function defineElements(): void {
  define('webmcp-confirm', WebmcpConfirmElement);
  define('webmcp-panel', WebmcpPanelElement);
  define('webmcp-param', WebmcpParamElement);
  define('webmcp-site', WebmcpSiteElement);
  // Of two copies on a page, the one that defines the tool element follows the page.
  if (define('webmcp-tool', WebmcpToolElement)) void eventualHost().then(() => flush());
}
