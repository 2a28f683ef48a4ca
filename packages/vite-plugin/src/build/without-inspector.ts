import { resolve } from 'node:path';
import type { Plugin } from 'vite';
import { slashed } from '../discover.js';
import { OWN_FOLDER, ownModule } from '../generate/source.js';
import { inputsOf, type SiteOf } from '../site.js';

/** Keeps the inspector's code out of a build, unless a page's own HTML has `<webmcp-panel inspect>`. */
export function withoutInspector(siteOf: SiteOf): Plugin {
  return {
    name: 'menupan:without-inspector',
    apply: 'build',
    enforce: 'pre',
    load: {
      filter: { id: /\/elements\/src\/panel\/inspector\/inspector\.js$/ },
      async handler(id) {
        if (!id.startsWith(OWN_FOLDER)) return undefined;
        const { config, pages } = siteOf(this.environment);
        const inputs = inputsOf(config).filter((input) => input.endsWith('.html'));
        // Every page must have been read, or the answer would depend on which came first.
        await Promise.all(
          inputs.map(async (input) => {
            const page = (await this.resolve(input)) ?? { id: slashed(resolve(config.root, input)) };
            await this.load({ id: page.id });
          }),
        );
        if ([...pages.values()].some((page) => page.inspector)) return undefined;
        return `export { mount } from ${ownModule('elements/src/panel/panel-view.js')};`;
      },
    },
  };
}
