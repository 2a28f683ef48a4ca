// A real Django admin on loopback, with its default middleware. Menupan's markup is in `django/templates`.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { ROOT } from '../support/server.js';
import { ensurePackages } from './debian.js';

// Debian's packages are for Debian's own Python, which need not be the first on PATH.
const PYTHON = '/usr/bin/python3';
const SQL = `import json, sqlite3, sys
with sqlite3.connect(sys.argv[1]) as database: print(json.dumps(database.execute(sys.argv[2]).fetchall()))`;

/** Starts the admin on a fresh database. `sql` runs a statement on that, and gives its rows. */
export async function startDjango({ templates = `${ROOT}test/apps/django/templates` } = {}) {
  ensurePackages('python3-django');
  const folder = mkdtempSync(join(tmpdir(), 'menupan-django-'));
  const database = join(folder, 'db.sqlite3');
  const server = spawn(PYTHON, ['-B', 'serve.py'], {
    cwd: `${ROOT}test/apps/django`,
    env: { ...process.env, DATABASE: database, TEMPLATES: templates, DROP_IN: `${ROOT}dist/browser` },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [port] = await Promise.race([
    once(createInterface(server.stdout), 'line'),
    once(server, 'exit').then(([code]) => Promise.reject(new Error(`Django ended with status ${code}`))),
  ]);
  const url = `http://127.0.0.1:${port}`;
  return {
    url,
    sql: (statement) => JSON.parse(execFileSync(PYTHON, ['-c', SQL, database, statement])),
    /** Signs in as a person would, and opens `path`. */
    async signIn(page, path = '/admin/') {
      await page.goto(`${url}/admin/login/?next=${path}`);
      await page.fill('[name=username]', 'admin');
      await page.fill('[name=password]', 'a-test-password');
      await Promise.all([page.waitForURL(url + path), page.keyboard.press('Enter')]);
    },
    async close() {
      server.kill();
      await once(server, 'close');
      rmSync(folder, { recursive: true });
    },
  };
}
