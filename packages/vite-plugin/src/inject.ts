import { posix } from 'node:path';
import type { HtmlTagDescriptor, Plugin, ResolvedConfig } from 'vite';
import { MANIFEST_FILES } from '../../site/src/manifest/manifest.js';
import { pageAt } from '../../site/src/pages.js';
import { devUrlOf, specifierOf } from './generate/ids.js';
import { quote } from './generate/source.js';
import type { Settings } from './options.js';
import { hasScript, traitsOf } from './page.js';
import type { SiteOf } from './site.js';

/** Gives each HTML page its loader, its link to the manifest and its origin-trial tokens. */
export function injection(siteOf: SiteOf, settings: Settings): Plugin[] {
  // The HTML hooks are not told which build they serve. Its root and base are the same for all.
  let resolved: ResolvedConfig;
  const sources = new Map<string, string>();
  return [
    {
      name: 'menupan:read-page',
      apply: 'build',
      enforce: 'post',
      // The last look at a page before Vite takes its scripts out, so that partials are already in.
      transformIndexHtml: {
        order: 'pre',
        handler: (html, { filename }) => void sources.set(filename, html),
      },
      // By now the page is a module that imports its scripts. A script tag of ours would cost a page that has
      // none Vite's modulepreload polyfill.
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

/** The origin-trial tokens, and the link to the manifest unless the page has one. */
export function headTags(html: string, path: string, base: string, settings: Settings): HtmlTagDescriptor[] {
  // At the start of the head, long tokens would push the charset out of the first 1,024 bytes.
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
