import assert from 'node:assert/strict';
import * as pagefind from 'pagefind';

/** Builds a real Pagefind bundle of what `add` puts in the index, as routes for `serve` below `folder`. */
export async function pagefindRoutes(add, { folder = '/pagefind/', ...config } = {}) {
  const { index } = await pagefind.createIndex(config);
  for (const { errors } of [await add(index)].flat()) assert.deepEqual(errors, []);
  const { files } = await index.getFiles();
  await pagefind.close();
  const route =
    ({ path, content }) =>
    (_request, response) =>
      response
        .writeHead(200, {
          'content-type': path.endsWith('.js') ? 'text/javascript' : 'application/octet-stream',
        })
        .end(content);
  return Object.fromEntries(files.map((file) => [folder + file.path, route(file)]));
}
