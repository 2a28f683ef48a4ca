import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** A folder that is removed when the test `t` ends, after each of `closers` has stopped what uses it. */
export function tempFolder(t, prefix) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), prefix)));
  const closers = [];
  t.after(async () => {
    for (const close of closers) await close();
    rmSync(root, { recursive: true, force: true });
  });
  const write = (files) => {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    }
  };
  return { root, closers, write };
}
