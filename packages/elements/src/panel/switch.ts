import { hub } from '../../../runtime/src/hub.js';
import { OFF_KEY } from '../../../runtime/src/off-switch.js';
import { refreshRegistry } from '../../../runtime/src/registry.js';

/** Turns the site's tools off or on. Other tabs follow through the `storage` event. */
export function switchTools(off: boolean): Promise<void> {
  Object.assign(hub(), { off, offUnsaved: false });
  try {
    if (off) localStorage.setItem(OFF_KEY, '{"version":1}');
    else localStorage.removeItem(OFF_KEY);
  } catch {
    hub().offUnsaved = off;
  }
  return refreshRegistry();
}
