// Django's manual as Debian ships it, with the recipe in each page and a Pagefind index.
import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { pagefindRoutes } from '../support/pagefind.js';
import { serve } from '../support/server.js';
import { ensurePackages } from './debian.js';
import { recipe } from './recipes.js';

const MANUAL = '/usr/share/doc/python-django-doc/html';

export async function startManual() {
  ensurePackages('python-django-doc');
  const include = recipe('A static manual');
  const routes = await pagefindRoutes((index) => index.addDirectory({ path: MANUAL }), {
    rootSelector: /content="(.*?)"/.exec(include)[1],
  });
  for (const file of globSync('**/*.html', { cwd: MANUAL })) {
    const page = readFileSync(`${MANUAL}/${file}`, 'utf8').replace('</body>', `${include}</body>`);
    routes[`/${file}`] = routes[`/${file}`.replace(/\/index\.html$/, '/')] = page;
  }
  return serve({ routes, dir: MANUAL });
}
