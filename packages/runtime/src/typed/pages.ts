/** `*` or `:name`, which stands for any one segment. */
export const ANY_SEGMENT: RegExp = /^(\*|:\w+)$/;

/**
 * Whether a page is among the paths of a `@pages` tag. A trailing `/` includes all pages below, but `/` alone is
 * the home page.
 */
export function coversPage(paths: readonly string[], page: string): boolean {
  const here = pageKey(page).split('/');
  return paths.some((path) => {
    const there = pageKey(path).split('/');
    const isSubtree = there.length > 1 && path.endsWith('/');
    return (
      (isSubtree ? here.length >= there.length : here.length === there.length) &&
      there.every((segment, index) => segment === here[index] || ANY_SEGMENT.test(segment))
    );
  });
}

/** Normalises a page's path, because static hosts serve one page as `/a`, `/a/`, `/a.html` and `/a/index.html`. */
export function pageKey(path: string): string {
  // The URL parser encodes what is not encoded yet, so `/결제` equals the browser's spelling of it.
  const url = new URL('http://host');
  url.pathname = path.normalize();
  return url.pathname
    .replace(/%[\da-f]{2}/gi, (escape) => escape.toUpperCase())
    .replace(/(\/index)?\.html?$|\/$/i, '');
}
