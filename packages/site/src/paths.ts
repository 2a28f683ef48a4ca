import { posix, relative, sep } from 'node:path';

/** Vite and the compiler name files with forward slashes on Windows too, so paths are compared in that form. */
export const withForwardSlashes = (path: string): string => path.replaceAll(sep, posix.sep);

export const withoutTrailingSlash = (path: string): string => path.replace(/\/+$/, '');

/** The path of `file` relative to `root`, with forward slashes. */
export const fromRoot = (file: string, root: string): string => withForwardSlashes(relative(root, file));

/** The URL path that a site is served under. `shop`, `/shop` and `https://example.com/shop/` all give `/shop/`. */
export const basePath = (base: string): string =>
  `${withoutTrailingSlash(new URL(base.trim(), 'http://localhost').pathname)}/`;
