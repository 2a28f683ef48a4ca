import { statSync } from 'node:fs';
import type { ViteDevServer } from 'vite';
import { type ReportedProblem, faultTexts, summary } from '../../../site/src/faults.js';
import { buildManifest, manifestText } from '../../../site/src/manifest/build-manifest.js';
import { SCRIPT } from '../discover.js';
import type { Extraction, TypedTool } from '../extract/contract.js';
import { filesOf } from '../extract/references.js';
import { GENERATED_ID } from '../generate/ids.js';
import type { Settings } from '../options.js';
import type { PluginSite } from '../site.js';
import { surveyDisk } from './survey-disk.js';

/** Vite's watcher drops a second change to a file within 50 ms, such as a formatter's on saving. */
const WATCHER_BLIND_MS = 60;

const modified = (file: string): number | undefined => statSync(file, { throwIfNoEntry: false })?.mtimeMs;

const touchedBy = (tool: TypedTool): string[] => [tool.file, ...filesOf(tool)];

/** One run of the dev server. It does nothing until the server listens or a page asks for tools. */
export class DevSession {
  readonly #server: ViteDevServer;
  readonly #site: PluginSite;
  readonly #settings: Settings;
  /** The extraction seen last. */
  #known: Extraction | undefined;
  #outdated = false;
  #errors = '';
  #logged = new Set<string>();
  /** Counts refreshes, so that one which a later one has overtaken is dropped. */
  #round = 0;
  #closed = false;

  constructor(server: ViteDevServer, site: PluginSite, settings: Settings) {
    this.#server = server;
    this.#site = site;
    this.#settings = settings;
    server.httpServer?.once('listening', () => void this.#refresh());
    server.ws.on('connection', () => (this.#round ? this.#showErrors() : void this.#refresh()));
  }

  async manifest(): Promise<string> {
    const { typed, framework } = this.#site;
    const { listings } = await surveyDisk(
      (await typed.current()).tools,
      this.#site,
      await framework?.render(),
    );
    return manifestText(buildManifest(this.#settings.manifest || {}, listings));
  }

  fileChanged(file: string): void {
    if (!this.#site.typed.started || this.#closed) return;
    const typed =
      SCRIPT.test(file) || /\.([cm]?ts|json)$/.test(file) || this.#known?.watchFiles.includes(file);
    if (typed) {
      this.#site.typed.touch(file);
      this.#lookAgain(file);
      // Vite may reload the page at once, and that page must wait for the new tools.
      this.#invalidate((id) => GENERATED_ID.test(id));
    }
    // Any hot update clears the overlay, so an error that still stands is sent again after it.
    if (typed || file.endsWith('.html') || this.#errors) void this.#refresh();
  }

  close(): Promise<void> {
    this.#closed = true;
    return this.#site.typed.close();
  }

  #lookAgain(file: string): void {
    const seen = modified(file);
    setTimeout(() => {
      const now = modified(file);
      if (now && now !== seen && !this.#closed) this.#server.watcher.emit('change', file);
    }, WATCHER_BLIND_MS).unref();
  }

  async #refresh(): Promise<void> {
    const round = ++this.#round;
    const { config, typed } = this.#site;
    let faults: ReportedProblem[];
    try {
      const extraction = await typed.current();
      if (!this.#closed && this.#adopt(extraction)) this.#outdated = true;
      faults = [...extraction.problems, ...(await surveyDisk(extraction.tools, this.#site)).faults];
    } catch (error) {
      faults = [{ severity: 'error', message: (error as Error).message }];
    }
    if (round !== this.#round || this.#closed) return;
    const errors = faults.filter((fault) => fault.severity === 'error');
    const mended = this.#errors && !errors.length;
    this.#errors = errors.length ? summary(errors, config.root) : '';
    this.#log(faults);
    // A page that reloads connects again, and is shown the errors then.
    if (this.#outdated || mended) this.#server.ws.send({ type: 'full-reload' });
    else this.#showErrors();
    this.#outdated = false;
  }

  #showErrors(): void {
    const err = { message: this.#errors, stack: '', plugin: 'menupan' };
    if (this.#errors) this.#server.ws.send({ type: 'error', err });
  }

  /** Says whether open pages now hold tools that are out of date. */
  #adopt(extraction: Extraction): boolean {
    const before = this.#known;
    this.#known = extraction;
    const root = `${this.#site.config.root}/`;
    const files = new Set(extraction.tools.flatMap(touchedBy));
    this.#server.watcher.add([...files, ...extraction.watchFiles].filter((file) => !file.startsWith(root)));
    if (JSON.stringify(before?.tools) === JSON.stringify(extraction.tools)) return false;
    // A tool's module marks its functions by name, and a schema's module may have to export it.
    const marked = new Set([...files, ...(before?.tools ?? []).flatMap(touchedBy)]);
    if (before) this.#invalidate((id) => marked.has(id));
    // A package that only a tool imports must be pre-bundled now: finding it in a call would reload the page.
    for (const file of files) {
      const url = file.startsWith(root) ? `/${file.slice(root.length)}` : `/@fs/${file.replace(/^\//, '')}`;
      void this.#server.environments.client.warmupRequest(url);
    }
    return before !== undefined;
  }

  #invalidate(matches: (id: string) => boolean): void {
    const clients = Object.values(this.#server.environments).filter(
      ({ config }) => config.consumer === 'client',
    );
    for (const { moduleGraph } of clients)
      for (const [id, module] of moduleGraph.idToModuleMap)
        if (matches(id)) moduleGraph.invalidateModule(module);
  }

  #log(faults: ReportedProblem[]): void {
    const { logger, root } = this.#site.config;
    const texts = faultTexts(faults, root);
    for (const [index, text] of texts.entries()) {
      if (!this.#logged.has(text))
        logger[faults[index]!.severity === 'error' ? 'error' : 'warn'](`[menupan] ${text}`);
    }
    this.#logged = new Set(texts);
  }
}
