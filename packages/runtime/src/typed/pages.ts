/**
 * Whether the paths of a `@pages` tag take in a page. A trailing `/` takes the subtree, and `/` alone the
 * home page. `/a`, `/a.html` and `/a/index.html` name one page, as static hosts serve it under each.
 */
export function coversPage(paths: readonly string[], page: string): boolean {
  const here = canonical(page);
  return paths.some((path) => {
    const there = canonical(path);
    return here === there || (there !== '' && path.endsWith('/') && here.startsWith(`${there}/`));
  });
}

function canonical(path: string): string {
  // The URL parser encodes what is not encoded yet, so `/결제` equals the browser's spelling of it.
  const url = new URL('http://host');
  url.pathname = path.normalize();
  return url.pathname
    .replace(/%[\da-f]{2}/gi, (escape) => escape.toUpperCase())
    .replace(/(\/index)?\.html$|\/$/, '');
}
