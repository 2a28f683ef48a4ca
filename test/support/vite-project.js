import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { globSync } from 'tinyglobby';
import { pageWith, ROOT, serve } from './server.js';
import { tempFolder } from './temp-folder.js';
import { until } from './until.js';

/** The package of the Vite under test. `npm run test:vite7` sets it to the older of the two that the plugin supports. */
export const VITE = process.env.TEST_VITE || 'vite';

/** A page that runs one script, or none. */
export const page = (script, body = '') =>
  pageWith(body, { head: script ? `<script type="module" src="${script}"></script>` : '' })
    .replace('<meta', '<head><meta')
    .replace('<body>', '</head><body>');

/** The source of a tool that passes every description check. */
export const tool = (name, { tags = '', body = `return '${name}';` } = {}) => `
/**
 * Look up the ${name} of this shop, ${[...name].toReversed().join('')} included, and report it in full.
 * @tool
 * ${tags}
 */
export function ${name}() { ${body} }
`;

/** Keeps a missing icon off the console, where tests look for errors. */
const emptyIcon = {
  name: 'empty-icon',
  configureServer(server) {
    server.middlewares.use((request, response, next) =>
      request.url.endsWith('/favicon.ico') ? response.writeHead(204).end() : next(),
    );
  },
};

function link(target, path) {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path, 'junction');
}

/** Lays the package out as pnpm does: the project's root can resolve `menupan`, and none of its dependencies. */
function install(root) {
  const store = join(root, 'node_modules/.pnpm/menupan@0/node_modules');
  for (const part of ['dist', 'package.json'])
    cpSync(ROOT + part, join(store, 'menupan', part), { recursive: true });
  const { dependencies } = JSON.parse(readFileSync(`${ROOT}package.json`, 'utf8'));
  for (const name of [...Object.keys(dependencies), 'vite'])
    link(`${ROOT}node_modules/${name}`, join(store, name));
  link(join(store, 'menupan'), join(root, 'node_modules/menupan'));
}

/** Resolves when a watcher's first build has ended, however long a busy machine takes, as a plain build does. */
async function followWatcher(watcher, closers) {
  let isIdle = false;
  watcher.on('event', ({ code }) => void (isIdle = code === 'END'));
  // Closing does not stop a build that is under way, which would then write into a folder that is being removed.
  closers.push(async () => {
    await until(() => isIdle, Infinity);
    await watcher.close();
  });
  await until(() => isIdle, Infinity);
}

/** A project of `files` outside the checkout, removed when the test `t` ends. Its path has a space and Korean. */
export function project(t, files, { vite = VITE, installed = false, packages = [] } = {}) {
  const { root, closers, write } = tempFolder(t, 'menupan 가게-');
  write(files);
  if (installed) install(root);
  else link(ROOT, join(root, 'node_modules/menupan'));

  for (const name of packages) link(`${ROOT}node_modules/${name}`, join(root, 'node_modules', name));

  const logs = [];
  /** `options: null` leaves the plugin out. */
  async function configure(options, config) {
    const entry = realpathSync(join(root, 'node_modules/menupan/dist/vite-plugin/src/index.js'));
    const [{ default: webmcp }, api] = await Promise.all([import(pathToFileURL(entry)), import(vite)]);
    // Rolldown remarks on any build that takes over 3 s, as one does on a busy machine.
    const log = (message) => message.includes('[PLUGIN_TIMINGS]') || logs.push(message);
    const customLogger = { ...api.createLogger('silent'), warn: log, warnOnce: log, error: log };
    const plugins = [...(config.plugins ?? []), options && webmcp(options)];
    return { api, config: { root, configFile: false, logLevel: 'warn', customLogger, ...config, plugins } };
  }

  return {
    root,
    write,
    remove: (path) => rmSync(join(root, path)),
    /** Warnings and errors that Vite has logged. */
    logs,

    /** Builds every HTML file outside public/, unless `config` names inputs. */
    async build(options = {}, { build, ...rest } = {}) {
      const input = globSync('**/*.html', {
        cwd: root,
        absolute: true,
        ignore: ['{node_modules,public,dist}/**'],
      });
      const { api, config } = await configure(options, {
        build: { rollupOptions: { input }, ...build },
        ...rest,
      });
      const result = await api.build(config);
      if (build?.watch) await followWatcher(result, closers);
      const dist = join(root, 'dist');
      const read = (path) => readFileSync(join(dist, path), 'utf8');
      const list = (pattern = '**') => globSync(pattern, { cwd: dist, dot: true }).sort();
      return {
        result,
        read,
        list,
        scripts: () => list('**/*.js').map(read).join('\n'),
        manifest: () => JSON.parse(read('.well-known/webmcp')),
        /** Serves the output, under `folder` if given, and gives the origin. */
        async serve({ folder, ...more } = {}) {
          const dir = folder ? join(root, '.host') : dist;
          if (folder) cpSync(dist, join(dir, folder), { recursive: true });
          const server = await serve({ dir, ...more });
          closers.push(server.close);
          return server.url;
        },
      };
    },

    async dev(options = {}, more = {}) {
      const { api, config } = await configure(options, {
        server: { host: '127.0.0.1', port: 0 },
        plugins: [emptyIcon],
        ...more,
      });
      const server = await (await api.createServer(config)).listen();
      closers.push(() => server.close());
      const url = server.resolvedUrls.local[0];
      return { server, url, manifest: async () => (await fetch(`${url}.well-known/webmcp`)).json() };
    },
  };
}

/** The message that a build fails with. */
export const failureOf = (building) =>
  building.then(
    () => assert.fail('The build passed.'),
    (error) => error.message,
  );

export const names = (tools) => tools.map(({ name }) => name).sort();

/** Retries `check`, which may meet a page in the middle of a reload, until it no longer throws. */
export async function eventually(check) {
  const deadline = Date.now() + 30_000;
  // The pauses grow, so that on a busy machine the checks do not take the CPU from the work that they wait for.
  for (let pause = 20; ; pause = Math.min(pause * 1.5, 300)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
}
