import { resemblesToolTag } from './comments/tag-names.js';

/** Whether a source holds `@tool` or a near miss of it. It never loads the compiler, and errs towards yes. */
export function mayDeclareTools(sourceText: string): boolean {
  for (const [, word] of sourceText.matchAll(/[\s*/]@(t[a-z]{2,4})(?![\w/-])/gi)) {
    if (resemblesToolTag(word!)) return true;
  }
  return false;
}
