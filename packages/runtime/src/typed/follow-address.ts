import { type Globals, TOOLS_LOADING } from './keys.js';
import { coversPage } from './pages.js';

/** The paths of a `@pages` tag, and the function that offers its tools until a signal aborts. */
export type PageOffer = [pages: string[], offer: (signal: AbortSignal) => Promise<unknown>];

/**
 * Offers the tools of each route while the address is among its pages. `base` is the path that the site is under,
 * or `./` if that is not known. `file` is the page's path from there, and empty if Vite did not build it.
 */
export function followAddress(routes: PageOffer[], base: string, file: string): Promise<unknown> {
  // A router may have changed the address before this module arrived.
  const landing = new URL(performance.getEntriesByType('navigation')[0]?.name ?? location.href);
  const root =
    base === './' ? new URL(base + '../'.repeat(file.split('/').slice(2).length), landing).pathname : base;
  const offered = new Map<PageOffer, [AbortController, Promise<unknown>]>();

  const update = (): Promise<unknown> => {
    const { pathname } = location;
    // With a backend, `base` is often only the folder of the assets, so the address may lie outside it.
    const address = `${pathname}/`.startsWith(root) ? pathname.slice(root.length - 1) : pathname;
    // A server may serve this file at another address, and its tools then apply there. The exception is an index file
    // served for an address below it, which is the shell of a single-page app.
    const isShell = address.startsWith(file.replace(/index\.html$/, ''));
    const offers = routes.map((route) => {
      const [pages, offer] = route;
      if (
        !coversPage(pages, address) &&
        (isShell || pathname !== landing.pathname || !coversPage(pages, file))
      ) {
        offered.get(route)?.[0].abort();
        return offered.delete(route);
      }
      const controller = new AbortController();
      if (!offered.has(route)) offered.set(route, [controller, offer(controller.signal)]);
      return offered.get(route)![1];
    });
    return Promise.all(offers);
  };

  // A router's own code may call `register(fn)` right after it has changed the address.
  const follow = (): unknown => ((globalThis as Globals)[TOOLS_LOADING] = update().catch(reportError));
  (globalThis as { navigation?: EventTarget }).navigation?.addEventListener('currententrychange', follow);
  return update();
}
