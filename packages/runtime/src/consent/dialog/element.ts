type Child = Node | string | false | undefined;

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
