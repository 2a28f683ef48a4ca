// This is the only file that uses Pagefind's search API: https://pagefind.app/docs/api/
import { ToolError } from '../../../runtime/src/tool-error.js';

/** One page of the index, with the locations of its matches. A location is the index of a word. */
export interface IndexedPage {
  url: string;
  /** The words, divided by spaces, or by zero-width spaces in a language that has none. */
  raw_content: string;
  meta: { title?: string };
  anchors?: { element: string; id: string; location: number }[];
  weighted_locations: { location: number; weight: number }[];
}

export interface Hit {
  data(): Promise<IndexedPage>;
}

interface Pagefind {
  options(options: object): Promise<void>;
  mergeIndex(address: string, options: { language: string }): Promise<void>;
  search(query: string): Promise<{ results: Hit[] }>;
}

/** `own` searches the language of the person's page. If that finds nothing, `all` searches every language. */
interface Bundle {
  own: Pagefind;
  languages: string[];
  all?: Promise<Pagefind>;
}

const bundles = new Map<string, Promise<Bundle>>();
let copies = 0;

async function loadCopy(folder: URL, languages: string[] = []): Promise<Pagefind> {
  // The query string loads a separate instance, so the page's own search box keeps its options and filters.
  const pagefind: Pagefind = await import(/* @vite-ignore */ `${folder}pagefind.js?menupan=${copies++}`);
  // Starting a worker takes longer than a search, and Trusted Types forbid it.
  await pagefind.options({ noWorker: true });
  for (const language of languages) await pagefind.mergeIndex(folder.href, { language });
  return pagefind;
}

async function loadBundle(folder: URL): Promise<Bundle> {
  const [entry, own] = await Promise.all([fetch(new URL('pagefind-entry.json', folder)), loadCopy(folder)]);
  return { own, languages: Object.keys((await entry.json()).languages) };
}

/** Searches the bundle at `address`, which is loaded by the first search. The best hit is first. */
export async function searchIndex(address: string, query: string): Promise<Hit[]> {
  const folder = new URL(address.replace(/\/?(pagefind\.js)?$/, '/'), document.baseURI);
  if (!bundles.has(folder.href)) bundles.set(folder.href, loadBundle(folder));
  try {
    const bundle = await bundles.get(folder.href)!;
    const { results } = await bundle.own.search(query);
    if (results.length || bundle.languages.length < 2) return results;
    const all = await (bundle.all ??= loadCopy(folder, bundle.languages));
    return (await all.search(query)).results;
  } catch (error) {
    bundles.delete(folder.href);
    console.error(
      `Menupan: <webmcp-site search="${address}">: no Pagefind index loads from ${folder}. Run "npx pagefind --site <folder>" after the build, and allow 'wasm-unsafe-eval' in any CSP.`,
      error,
    );
    throw new ToolError(
      "The site's search index is missing or did not load. Use read_page, and follow its links.",
      {
        code: 'unavailable',
      },
    );
  }
}
