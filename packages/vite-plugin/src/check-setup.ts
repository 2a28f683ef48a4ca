import type { Plugin } from 'vite';

const UNDER_ASTRO = `[menupan] Astro builds its pages itself, so menupan/vite cannot give them their tools or list them in the manifest.
Take it out of vite.plugins, and use the integration: import webmcp from 'menupan/astro', then integrations: [webmcp()].`;

/** Tells the user when the plugin cannot work: on a Vite that is too old, or inside Astro. */
export function checkSetup(): Plugin {
  return {
    name: 'menupan:setup',
    enforce: 'pre',
    async config() {
      // Vite 7 and later give their version here. Before Vite 6, this hook has no `this` at all.
      if ((this as typeof this | undefined)?.meta?.viteVersion) return;
      const { version } = await import('vite');
      // In a workspace, the Vite that we import may be newer than the one that is running.
      const running = Number.parseInt(version) < 7 ? `Vite ${version}` : 'an older one';
      throw new Error(
        `Menupan needs Vite 7 or 8, and this project runs ${running}. Upgrade it: npm install -D vite@latest`,
      );
    },
    configResolved({ plugins, logger }) {
      if (plugins.some(({ name }) => name.startsWith('astro:'))) logger.warnOnce(UNDER_ASTRO);
    },
  };
}
