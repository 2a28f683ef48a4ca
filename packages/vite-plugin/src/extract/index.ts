import type { Extractor, ExtractorOptions } from './contract.js';
import { ExtractionSession } from './session.js';

/** Derives tools from source files. The compiler starts with the first file, and runs until `close`. */
export function createExtractor(options: ExtractorOptions): Extractor {
  let session: ExtractionSession | undefined;
  let queue: Promise<unknown> = Promise.resolve();
  // Tasks run one at a time, because each extraction updates the session that the next one starts from.
  const inTurn = <Result>(task: () => Promise<Result>): Promise<Result> => {
    const result = queue.then(task);
    queue = result.catch(() => {});
    return result;
  };
  const close = async (): Promise<void> => {
    const ending = session;
    session = undefined;
    await ending?.compiler.close();
  };

  return {
    extract: (files, changed = []) =>
      inTurn(async () => {
        if (!files.length && !session) return { tools: [], problems: [], watchFiles: [] };
        try {
          if (!session || session.compiler.hasEnded) session = new ExtractionSession(options);
          const current = session;
          return await current.compiler.run(() => current.extract(files, changed));
        } catch (error) {
          // What the session remembers may now be stale, so the next call starts afresh.
          await close().catch(() => {});
          throw error;
        }
      }),
    close: () => inTurn(close),
  };
}
