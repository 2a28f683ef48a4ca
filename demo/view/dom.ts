export function find<T extends HTMLElement = HTMLElement>(selector: string, root: ParentNode = document): T {
  return root.querySelector<T>(selector)!;
}

/** Copies the element in a `<template>`, and fills in each of its `data-text` elements. */
export function stamp(template: string, texts: Record<string, string>): HTMLElement {
  const copy = document.importNode(find('*', find<HTMLTemplateElement>(template).content), true);
  for (const [name, text] of Object.entries(texts)) find(`[data-text="${name}"]`, copy).textContent = text;
  return copy;
}

/** Runs `action` on a click, but not on the second click of a double click, which may land on the next row. */
export function onSingleClick(button: HTMLElement, action: () => unknown): void {
  button.addEventListener('click', (event) => (event.detail > 1 ? event.preventDefault() : action()));
}

/** A row with a button that removes it. That would drop the focus, so the card's heading takes it. */
export function removableLine(
  texts: Record<string, string>,
  buttonName: string,
  remove: () => unknown,
): HTMLElement {
  const line = stamp('#line', texts);
  const button = find('button', line);
  button.ariaLabel = buttonName;
  onSingleClick(button, () => {
    find('h2', line.closest('.card')!).focus();
    remove();
  });
  return line;
}
