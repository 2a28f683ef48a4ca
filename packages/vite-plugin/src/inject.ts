import { posix } from 'node:path';
import type { HtmlTagDescriptor, Plugin, ResolvedConfig } from 'vite';
import { MANIFEST_FILES } from '../../site/src/manifest/manifest.js';
import { pageAt } from '../../site/src/pages.js';
import { devUrlOf, specifierOf } from './generate/ids.js';
import { quote } from './generate/snippets.js';
import type { Settings } from './options.js';
import { hasScript, traitsOf } from './page-traits.js';
import type { SiteOf } from './plugin-site.js';

/** Gives each HTML page its loader, its link to the manifest and its origin-trial tokens. */
export function injectIntoPages(siteOf: SiteOf, settings: Settings): Plugin[] {
  // Vite does not tell the HTML hooks which environment they serve, but all share this config's root and
  // base.
  let resolved: ResolvedConfig;
  const sources = new Map<string, string>();
  return [
    {
      name: 'menupan:read-page',
      apply: 'build',
      enforce: 'post',
      // This is the last hook to see a page before Vite removes its scripts, so other plugins' partials are
      // already in.
      transformIndexHtml: {
        order: 'pre',
        handler: (html, { filename }) => void sources.set(filename, html),
      },
      // Vite has now turned the page into a module, and the loader is added as an import. Adding a script tag
      // instead would make a page with no scripts load Vite's modulepreload polyfill.
      transform: {
        filter: { id: /\.html$/ },
        async handler(code, id) {
          const html = sources.get(id);
          if (html === undefined || this.environment.config.consumer !== 'client') return undefined;
          const { config, pages } = siteOf(this.environment);
          const read = pageAt(config.root, id, html);
          const page = { ...read, ...(await traitsOf(read, config)) };
          pages.set(id, page);
          const loader = specifierOf({
            kind: 'loader',
            page: page.path,
            elements: page.elements && !page.dropIn,
            dropIn: page.dropIn,
            scripted: hasScript(html),
          });
          return { code: `import ${quote(loader)};\n${code}`, map: { mappings: '' } };
        },
      },
    },
    {
      name: 'menupan:tags',
      configResolved: (config) => void (resolved = config),
      async transformIndexHtml(html, { filename, path, server }) {
        const config = server?.config ?? resolved;
        const tags = headTags(html, path, config.base, settings);
        if (!server) return tags;
        const page = pageAt(config.root, filename, html);
        const { elements, dropIn } = await traitsOf(page, config);
        const src = devUrlOf(
          {
            kind: 'loader',
            page: page.path,
            elements: (elements || settings.inspector) && !dropIn,
            dropIn,
            scripted: hasScript(html),
          },
          config.base,
        );
        return [...tags, { tag: 'script', attrs: { type: 'module', src }, injectTo: 'head-prepend' }];
      },
    },
  ];
}

/**
 * Returns the tags for a page's head: the origin-trial tokens, and a link to the manifest unless it has one.
 */
export function headTags(html: string, path: string, base: string, settings: Settings): HtmlTagDescriptor[] {
  // The tokens go at the end of the head. At its start, they would push the charset out of the first 1,024
  // bytes.
  const tags = settings.originTrial.map((content): HtmlTagDescriptor => ({
    tag: 'meta',
    attrs: { 'http-equiv': 'origin-trial', content },
    injectTo: 'head',
  }));
  if (settings.manifest && !/<link\s[^>]*\brel=["']?webmcp\b/i.test(html)) {
    const file = MANIFEST_FILES[1];
    const href = base === './' ? posix.relative(posix.dirname(path), `/${file}`) : base + file;
    tags.push({ tag: 'link', attrs: { rel: 'webmcp', href }, injectTo: 'head' });
  }
  return tags;
}
