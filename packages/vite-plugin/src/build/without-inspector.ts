import type { Plugin } from 'vite';
import { allPages } from '../all-pages.js';
import { OWN_FOLDER, ownModule } from '../generate/snippets.js';
import type { SiteOf } from '../plugin-site.js';

/** Keeps the inspector's code out of a build, unless a page's own HTML has `<webmcp-panel inspect>`. */
export function withoutInspector(siteOf: SiteOf): Plugin {
  return {
    name: 'menupan:without-inspector',
    apply: 'build',
    enforce: 'pre',
    load: {
      filter: { id: /\/elements\/src\/panel\/inspector\/inspector\.js$/ },
      async handler(id) {
        // A watched build keeps the inspector. In a rebuild, Rollup loads a cached page only after its
        // imports, so waiting for the pages here would never end.
        if (!id.startsWith(OWN_FOLDER) || this.meta.watchMode) return undefined;
        const pages = await allPages(this, siteOf(this.environment));
        if (pages.some((page) => page.inspector)) return undefined;
        return `export { default } from ${ownModule('elements/src/panel/visitor-panel.js')};`;
      },
    },
  };
}
