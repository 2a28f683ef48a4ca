import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { type FSWatcher, watch } from 'chokidar';
import type { ResolvedConfig } from 'vite';
import { fromRoot, withForwardSlashes } from '../../../site/src/paths.js';
import { discoverToolFiles, SCRIPT } from '../discover.js';
import type { Settings } from '../options.js';

const SETTLE_MS = 50;

/**
 * Has `vite build --watch` notice a file that comes to declare tools. The bundler watches only the files that
 * its last build used, so it is given one more to watch, which is rewritten when the list of tool files changes.
 */
export class ToolFileWatcher {
  readonly #folder = realpathSync(mkdtempSync(join(tmpdir(), 'menupan-')));
  readonly listFile: string = withForwardSlashes(join(this.#folder, 'tool-files'));
  readonly ready: Promise<unknown>;
  readonly #watcher: FSWatcher;
  #list = '';
  #timer?: NodeJS.Timeout;

  constructor(config: ResolvedConfig, settings: Settings) {
    const { root } = config;
    const list = async (): Promise<void> => {
      const found = JSON.stringify(await discoverToolFiles(config, settings));
      if (found !== this.#list && !this.#watcher.closed) writeFileSync(this.listFile, (this.#list = found));
    };
    const outside = [...settings.include, ...settings.usecases].flatMap(
      (glob) => /^(\.\.\/)+[^*?{[(]*/.exec(glob)?.[0].replace(/[^/]*$/, '') ?? [],
    );
    this.#watcher = watch([root, ...outside.map((folder) => resolve(root, folder))], {
      ignoreInitial: true,
      ignored: (path, stats) =>
        /(^|\/)(node_modules|\.git)(\/|$)/.test(fromRoot(path, root)) ||
        Boolean(stats?.isFile() && !SCRIPT.test(path)),
    });
    this.#watcher.on('all', () => {
      clearTimeout(this.#timer);
      // A file may be gone again before it is read, and its removal starts the next look.
      this.#timer = setTimeout(() => list().catch(() => {}), SETTLE_MS);
    });
    this.ready = new Promise<void>((done) => this.#watcher.once('ready', done)).then(list);
  }

  async close(): Promise<void> {
    clearTimeout(this.#timer);
    await this.#watcher.close();
    rmSync(this.#folder, { recursive: true, force: true });
  }
}
