import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { type FSWatcher, watch } from 'chokidar';
import type { ResolvedConfig } from 'vite';
import { fromRoot, withForwardSlashes } from '../../../site/src/paths.js';
import { discoverToolFiles, SCRIPT } from '../discover.js';
import type { Settings } from '../options.js';

const SETTLE_MS = 50;
const REPEAT_MS = 250;

/**
 * Makes `vite build --watch` rebuild for two changes that the bundler misses:
 *
 * - A file that the last build did not use comes to declare tools.
 * - A script is saved during the first build, after the compiler has read it. The bundler starts to watch only
 *   some time after that build has read everything.
 *
 * A plugin cannot ask for a rebuild, so the bundler watches `triggerFile`, and this class rewrites that file.
 */
export class ToolFileWatcher {
  readonly #folder = realpathSync(mkdtempSync(join(tmpdir(), 'menupan-')));
  readonly triggerFile: string = withForwardSlashes(join(this.#folder, 'rebuild'));
  readonly ready: Promise<unknown>;
  readonly #watcher: FSWatcher;
  readonly #listToolFiles: () => Promise<string>;
  #toolFiles = '';
  #builds = 0;
  /** The scripts that were saved after the first build started and before the second did. */
  readonly #earlyEdits = new Set<string>();
  #readByCompiler: string[] = [];
  #settleTimer?: NodeJS.Timeout;
  #repeatTimer?: NodeJS.Timeout;

  constructor(config: ResolvedConfig, settings: Settings) {
    const { root } = config;
    this.#listToolFiles = async () => JSON.stringify(await discoverToolFiles(config, settings));
    const outside = [...settings.include, ...settings.usecases].flatMap(
      (glob) => /^(\.\.\/)+[^*?{[(]*/.exec(glob)?.[0].replace(/[^/]*$/, '') ?? [],
    );
    writeFileSync(this.triggerFile, '');
    this.#watcher = watch([root, ...outside.map((folder) => resolve(root, folder))], {
      ignoreInitial: true,
      ignored: (path, stats) =>
        /(^|\/)(node_modules|\.git)(\/|$)/.test(fromRoot(path, root)) ||
        Boolean(stats?.isFile() && !SCRIPT.test(path)),
    });
    this.#watcher.on('all', (_event, path) => {
      if (this.#builds === 1) this.#earlyEdits.add(withForwardSlashes(path));
      this.#checkSoon();
    });
    this.ready = new Promise<void>((done) => this.#watcher.once('ready', done)).then(
      async () => (this.#toolFiles = await this.#listToolFiles()),
    );
  }

  /** Call this as each build starts. It returns the edited files that the bundler may not have reported. */
  buildStarted(): string[] {
    this.#builds++;
    clearInterval(this.#repeatTimer);
    const edited = [...this.#earlyEdits];
    this.#earlyEdits.clear();
    return edited;
  }

  /** Call this as each build ends, with the files that the tools were derived from. */
  buildEnded(readByCompiler: string[]): void {
    this.#readByCompiler = readByCompiler;
    if (this.#earlyEdits.size) this.#checkSoon();
  }

  async close(): Promise<void> {
    clearTimeout(this.#settleTimer);
    clearInterval(this.#repeatTimer);
    await this.#watcher.close();
    rmSync(this.#folder, { recursive: true, force: true });
  }

  #checkSoon(): void {
    clearTimeout(this.#settleTimer);
    // A file may be deleted again before it is read. Its deletion then starts the next check.
    this.#settleTimer = setTimeout(() => this.#check().catch(() => {}), SETTLE_MS);
  }

  async #check(): Promise<void> {
    const toolFiles = await this.#listToolFiles();
    const isStale =
      toolFiles !== this.#toolFiles || this.#readByCompiler.some((file) => this.#earlyEdits.has(file));
    this.#toolFiles = toolFiles;
    if (!isStale || this.#watcher.closed) return;
    // The bundler may not be watching the trigger yet either, so it is rewritten until a build starts.
    const trigger = (): void => writeFileSync(this.triggerFile, String(Date.now()));
    clearInterval(this.#repeatTimer);
    this.#repeatTimer = setInterval(trigger, REPEAT_MS).unref();
    trigger();
  }
}
