export function find<T extends HTMLElement = HTMLElement>(selector: string, root: ParentNode = document): T {
  return root.querySelector<T>(selector)!;
}

/** A copy of a `<template>`, with each `data-text` element filled in. */
export function stamp(template: string, texts: Record<string, string>): DocumentFragment {
  const copy = document.importNode(find<HTMLTemplateElement>(template).content, true);
  for (const [name, text] of Object.entries(texts)) find(`[data-text="${name}"]`, copy).textContent = text;
  return copy;
}

export const dollars = (amount: number): string => `$${amount.toLocaleString('en-US')}`;
