type Child = Node | string | false | undefined;

/** Past this many blocks of text, the browser lays each out only when it is scrolled into view. */
const MOST_BLOCKS_AT_ONCE = 60;

/**
 * Builds an element. The dialog is drawn once and never updated, so it needs no template library, and no
 * Trusted Types policy. A string child is always text.
 */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string>,
  ...children: (Child | Child[])[]
): HTMLElementTagNameMap[Tag] {
  const built = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) built.setAttribute(name, value);
  for (const child of children.flat()) if (child) built.append(child);
  return built;
}

/** Long text in blocks. In one piece, a megabyte of Korean words freezes Chromium for minutes. */
export function inBlocks(text: string): (Node | string)[] {
  const pieces = text.match(/.{1,2000}\S{0,40}\s?/gsu) ?? [];
  const kind = pieces.length > MOST_BLOCKS_AT_ONCE ? 'block lazy' : 'block';
  return pieces.length > 1 ? pieces.map((piece) => element('span', { class: kind }, piece)) : pieces;
}
