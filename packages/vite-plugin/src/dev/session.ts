import { statSync } from 'node:fs';
import { posix } from 'node:path';
import type { ViteDevServer } from 'vite';
import { type ReportedProblem, problemTexts, summarizeProblems } from '../../../site/src/problems.js';
import { buildManifest, manifestText } from '../../../site/src/manifest/build-manifest.js';
import { SCRIPT } from '../discover.js';
import type { Extraction, TypedTool } from '../extract/contract.js';
import { filesLoadedBy } from '../extract/call-needs.js';
import { GENERATED_ID } from '../generate/ids.js';
import type { Settings } from '../options.js';
import type { PluginSite } from '../plugin-site.js';
import { surveyDisk } from './survey-disk.js';

/** Vite's watcher drops a second change to a file within 50 ms, such as a formatter's on saving. */
const WATCHER_BLIND_MS = 60;

const modifiedTime = (file: string): number | undefined => statSync(file, { throwIfNoEntry: false })?.mtimeMs;

const filesOfTool = (tool: TypedTool): string[] => [tool.file, ...filesLoadedBy(tool)];

/**
 * Keeps open pages and the error overlay up to date for one run of the dev server. It starts no compiler
 * until the server listens or a page asks for tools.
 */
export class DevSession {
  readonly #server: ViteDevServer;
  readonly #site: PluginSite;
  readonly #settings: Settings;
  #lastExtraction: Extraction | undefined;
  #pagesAreOutdated = false;
  /** The overlay's text, which is empty while there is no error. */
  #errorText = '';
  /** The problems that are already in the terminal, so that an edit does not print them again. */
  #logged = new Set<string>();
  /** A refresh compares this count with its own, and drops its result if a later refresh has started. */
  #refreshCount = 0;
  #closed = false;

  constructor(server: ViteDevServer, site: PluginSite, settings: Settings) {
    this.#server = server;
    this.#site = site;
    this.#settings = settings;
    server.httpServer?.once('listening', () => void this.#refresh());
    server.ws.on('connection', () => (this.#refreshCount ? this.#showErrors() : void this.#refresh()));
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
      SCRIPT.test(file) || /\.([cm]?ts|json)$/.test(file) || this.#lastExtraction?.watchFiles.includes(file);
    if (typed) {
      this.#site.typed.invalidate(file);
      this.#catchDroppedChange(file);
      // Vite may reload the page at once, and that page must wait for the new tools.
      this.#invalidate((id) => GENERATED_ID.test(id));
    }
    // Any hot update clears Vite's overlay, so an error that is not fixed yet must be sent again.
    if (typed || file.endsWith('.html') || this.#errorText) void this.#refresh();
  }

  close(): Promise<void> {
    this.#closed = true;
    return this.#site.typed.close();
  }

  /** Looks at a file again after the watcher's blind period, and reports a change that the watcher dropped. */
  #catchDroppedChange(file: string): void {
    const seen = modifiedTime(file);
    setTimeout(() => {
      const now = modifiedTime(file);
      if (now && now !== seen && !this.#closed) this.#server.watcher.emit('change', file);
    }, WATCHER_BLIND_MS).unref();
  }

  async #refresh(): Promise<void> {
    const ownCount = ++this.#refreshCount;
    const { config, typed } = this.#site;
    let problems: ReportedProblem[];
    try {
      const extraction = await typed.current();
      if (!this.#closed && this.#adoptExtraction(extraction)) this.#pagesAreOutdated = true;
      problems = [...extraction.problems, ...(await surveyDisk(extraction.tools, this.#site)).problems];
    } catch (error) {
      problems = [{ severity: 'error', message: (error as Error).message }];
    }
    if (ownCount !== this.#refreshCount || this.#closed) return;
    const errors = problems.filter((problem) => problem.severity === 'error');
    const wasFixed = this.#errorText && !errors.length;
    this.#errorText = errors.length ? summarizeProblems(errors, config.root) : '';
    this.#log(problems);
    // A page that reloads connects again, and is shown the errors then.
    if (this.#pagesAreOutdated || wasFixed) this.#server.ws.send({ type: 'full-reload' });
    else this.#showErrors();
    this.#pagesAreOutdated = false;
  }

  #showErrors(): void {
    const err = { message: this.#errorText, stack: '', plugin: 'menupan' };
    if (this.#errorText) this.#server.ws.send({ type: 'error', err });
  }

  /**
   * Brings Vite's watcher and module cache up to date with the tools, and returns whether open pages must
   * reload.
   */
  #adoptExtraction(extraction: Extraction): boolean {
    const before = this.#lastExtraction;
    this.#lastExtraction = extraction;
    const root = `${this.#site.config.root}/`;
    const files = new Set(extraction.tools.flatMap(filesOfTool));
    this.#server.watcher.add([...files, ...extraction.watchFiles].filter((file) => !file.startsWith(root)));
    if (JSON.stringify(before?.tools) === JSON.stringify(extraction.tools)) return false;
    // `markFunctions` and `callHelpers` add code to these files that depends on the tools, so they are
    // transformed again.
    const marked = new Set([...files, ...(before?.tools ?? []).flatMap(filesOfTool)]);
    if (before) this.#invalidate((id) => marked.has(id));
    // Warming up the tools' files makes Vite pre-bundle their packages now. Finding one during a call would
    // reload the page.
    for (const file of files) {
      const url = file.startsWith(root) ? `/${file.slice(root.length)}` : posix.join('/@fs', file);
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

  #log(problems: ReportedProblem[]): void {
    const { logger, root } = this.#site.config;
    const texts = problemTexts(problems, root);
    for (const [index, text] of texts.entries()) {
      if (!this.#logged.has(text))
        logger[problems[index]!.severity === 'error' ? 'error' : 'warn'](`[menupan] ${text}`);
    }
    this.#logged = new Set(texts);
  }
}
