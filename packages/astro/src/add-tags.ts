import { readFileSync, writeFileSync } from 'node:fs';
import {
  type DefaultTreeAdapterTypes as Tree,
  html as spec,
  defaultTreeAdapter,
  parse,
  serializeOuter,
} from 'parse5';
import type { HtmlTagDescriptor } from 'vite';

/** Adds tags at the end of a page's head, and leaves the rest of the file as it is. */
export function addTags(file: string, tags: HtmlTagDescriptor[]): void {
  if (!tags.length) return;
  const html = readFileSync(file, 'utf8');
  const nodes = parse(html, { sourceCodeLocationInfo: true }).childNodes;
  const head = nodes
    .find(defaultTreeAdapter.isElementNode)!
    .childNodes.find(defaultTreeAdapter.isElementNode) as Tree.Element;
  const doctype = nodes.find(defaultTreeAdapter.isDocumentTypeNode);
  // A file with no doctype is an Astro partial, which is a piece of a page and must not get head tags.
  if (!doctype) return;
  // A Markdown page without a layout has no <head> tag, so its tags go right after the doctype.
  const last =
    head.childNodes.at(-1)?.sourceCodeLocation ??
    head.sourceCodeLocation?.startTag ??
    doctype.sourceCodeLocation!;
  const markup = tags.map(({ tag, attrs = {} }) => {
    const attributes = Object.entries(attrs).map(([name, value]) => ({ name, value: String(value) }));
    return serializeOuter(defaultTreeAdapter.createElement(tag, spec.NS.HTML, attributes));
  });
  writeFileSync(file, html.slice(0, last.endOffset) + markup.join('') + html.slice(last.endOffset));
}
