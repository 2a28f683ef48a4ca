import { build } from 'rolldown';
import { pageWith, ROOT, serve } from './server.js';

/** The `menupan` entry and its chunks, as routes under `folder`. */
export async function runtimeRoutes(folder) {
  const { output } = await build({
    input: { menupan: `${ROOT}dist/runtime/src/index.js` },
    platform: 'browser',
    write: false,
    output: { chunkFileNames: '[name].js' },
  });
  return Object.fromEntries(output.map((chunk) => [`${folder}/${chunk.fileName}`, chunk.code]));
}

/** A site whose home page has `register` and `ToolError` as globals, and no elements. */
export async function serveRuntime(headers) {
  return serve({
    headers,
    routes: {
      ...(await runtimeRoutes('/one')),
      '/main.js': "import * as menupan from '/one/menupan.js'; Object.assign(window, menupan);",
      '/': pageWith('', { head: '<script type="module" src="/main.js"></script>' }),
    },
  });
}
