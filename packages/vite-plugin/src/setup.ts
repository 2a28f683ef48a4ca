import type { Plugin } from 'vite';

const UNDER_ASTRO = `[menupan] Astro builds its pages itself, so menupan/vite cannot give them their tools or list them in the manifest.
Take it out of vite.plugins, and use the integration: import webmcp from 'menupan/astro', then integrations: [webmcp()].`;

/** Says so where the plugin cannot work as it is set up. */
export function checkSetup(): Plugin {
  return {
    name: 'menupan:setup',
    enforce: 'pre',
    async config() {
      // Vite says its version here since 7, and before 6 this hook has no context at all.
      if ((this as typeof this | undefined)?.meta?.viteVersion) return;
      const { version } = await import('vite');
      // In a workspace, the copy that is found from here may not be the one that runs.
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
