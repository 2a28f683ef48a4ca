import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Connect, ResolvedConfig } from 'vite';
import { pageAt } from '../../../site/src/pages.js';
import { devUrlOf } from '../generate/ids.js';
import { traitsOf } from '../page-traits.js';

/** Matches the byte order mark, comments and doctype at the start of a page. No tag may go before them. */
const PROLOGUE = /^(?:\xEF\xBB\xBF)?(?:\s|<!--[^]*?-->)*(?:<!doctype[^>]*>)?/i;

/** Adds the inspector to the HTML files of `publicDir`, which Vite serves without calling any HTML hook. */
export function inspectCopiedPages(config: ResolvedConfig): Connect.NextHandleFunction {
  async function pageFor(url: string): Promise<Buffer | undefined> {
    const { pathname } = new URL(url, 'http://host');
    if (!pathname.startsWith(config.base) || !pathname.endsWith('.html')) return undefined;
    // Joining the path to `/` first removes any `..` that would lead out of the folder.
    const file = join(config.publicDir, join('/', decodeURI(pathname.slice(config.base.length))));
    // Reading and writing Latin-1 keeps every byte as it was, whatever the page's real encoding is.
    const html = await readFile(file, 'latin1');
    const { dropIn } = await traitsOf(pageAt(config.publicDir, file, html), config);
    const src = devUrlOf({ kind: 'loader', elements: !dropIn, dropIn }, config.base);
    return Buffer.from(
      html.replace(PROLOGUE, (start) => `${start}<script type="module" src="${src}"></script>`),
      'latin1',
    );
  }

  return async (request, response, next) => {
    // Only a page that the browser opens is changed. Vite serves the file to scripts and answers if it is
    // missing, and a form's POST is left to the project's own middleware or proxy.
    const opened = request.method === 'GET' && request.headers.accept?.includes('text/html');
    const page = opened && (await pageFor(request.url!).catch(() => undefined));
    if (!page) return next();
    response
      .writeHead(200, { ...config.server.headers, 'content-type': 'text/html', 'cache-control': 'no-cache' })
      .end(page);
  };
}
