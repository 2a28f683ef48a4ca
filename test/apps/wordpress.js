// Debian's WordPress on loopback, with a database of its own and the recipe as a plugin.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { ROOT, serve } from '../support/server.js';
import { ensurePackages } from './debian.js';
import { recipe } from './recipes.js';

const DEBIAN = '/usr/share/wordpress';
const OURS = `${ROOT}test/apps/wordpress`;

/** Starts a server, and resolves once it has logged a line that matches `ready`. */
async function startServer(command, args, options, ready) {
  const server = spawn(command, args, { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
  await new Promise((resolve, reject) => {
    createInterface(server.stderr).on('line', (line) => ready.test(line) && resolve());
    server
      .on('error', reject)
      .on('exit', (code) => reject(new Error(`${command} ended with status ${code}`)));
  });
  return server;
}

/** Debian's own copy reads its settings from /etc, so the site runs from a copy. */
function copySite(site) {
  const unused = /wp-content\/(languages|plugins)|\.htaccess/;
  cpSync(DEBIAN, site, { recursive: true, filter: (path) => !unused.test(path) });
  cpSync(`${OURS}/wp-config.php`, `${site}/wp-config.php`);
  const plugins = `${site}/wp-content/mu-plugins`;
  mkdirSync(plugins);
  cpSync(`${OURS}/test-site.php`, `${plugins}/test-site.php`);
  cpSync(`${ROOT}dist/browser`, `${plugins}/menupan`, { recursive: true });
  return plugins;
}

/** `sql` runs a statement on the site's database, and gives its rows. `include` is the plugin's source. */
export async function startWordPress(include = recipe('WordPress')) {
  ensurePackages('wordpress', 'wordpress-theme-twentytwentyone', 'mariadb-server', 'php-cli', 'php-mysql');
  const folder = mkdtempSync(join(tmpdir(), 'menupan-wordpress-'));
  const [site, socket] = [`${folder}/site`, `${folder}/socket`];
  writeFileSync(`${copySite(site)}/menupan.php`, include);

  const storage = [
    '--no-defaults',
    `--datadir=${folder}/data`,
    `--user=${userInfo().username}`,
    '--innodb-log-file-size=8M',
  ];
  execFileSync('mariadb-install-db', [
    ...storage,
    '--auth-root-authentication-method=normal',
    '--skip-test-db',
  ]);
  const database = await startServer(
    '/usr/sbin/mariadbd',
    [...storage, `--socket=${socket}`, '--skip-networking'],
    {},
    /ready for connections/,
  );
  const query = (statement) =>
    String(
      execFileSync('mariadb', [
        '--no-defaults',
        `--socket=${socket}`,
        '--user=root',
        '--default-character-set=utf8mb4',
        '-NBe',
        statement,
      ]),
    );
  query('create database wordpress');

  // WordPress must know its address before it starts, so a free port is found first.
  const { url, close: freePort } = await serve();
  await freePort();
  const options = { cwd: site, env: { ...process.env, DB_SOCKET: socket, SITE_URL: url } };
  execFileSync('php', [`${OURS}/install.php`], options);
  const php = await startServer(
    'php',
    ['-d', 'opcache.enable_cli=1', '-S', new URL(url).host],
    options,
    /started/,
  );
  return {
    url,
    sql: (statement) =>
      query(`use wordpress; ${statement}`)
        .split('\n')
        .slice(0, -1)
        .map((row) => row.split('\t')),
    /** Signs in as a person would, and opens `path`. */
    async signIn(page, path = '/wp-admin/') {
      await page.goto(`${url}/wp-login.php?redirect_to=${encodeURIComponent(url + path)}`);
      // The page moves the focus itself, a moment after it has loaded.
      await page.waitForSelector('#user_login:focus');
      await page.fill('#user_login', 'admin');
      await page.fill('#user_pass', 'a-test-password');
      await Promise.all([page.waitForURL(url + path), page.keyboard.press('Enter')]);
    },
    async close() {
      await Promise.all([php, database].map((server) => (server.kill(), once(server, 'close'))));
      rmSync(folder, { recursive: true });
    },
  };
}
