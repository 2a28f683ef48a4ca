// What the person has typed on this page and not sent, which leaving the page would lose.

const typedInto = new Set<HTMLElement>();
let isAgents = (): boolean => false;

const formOf = (element: Element): Element | null =>
  'form' in element ? (element.form as Element | null) : element.closest('form');

export function watchPersonsInput(): void {
  const note = (element: HTMLElement): void => {
    for (const old of typedInto) if (!old.isConnected) typedInto.delete(old);
    // A query or a filter is quickly set again.
    const isWork = !element.matches(
      '[type=search],form:not([method=post i]) :is(select,[type=checkbox],[type=radio])',
    );
    if (isWork && !isAgents()) typedInto.add(element);
  };
  addEventListener('input', (event) => event.isTrusted && note(event.composedPath()[0] as HTMLElement), true);
  // An editor in a frame keeps its events to itself.
  addEventListener('blur', () => {
    const frame = document.activeElement as HTMLIFrameElement | null;
    frame?.contentDocument?.addEventListener('input', () => note(frame), { once: true });
  });
  const forget = ({ target }: Event): void =>
    typedInto.forEach((element) => formOf(element) === target && typedInto.delete(element));
  for (const type of ['submit', 'reset']) addEventListener(type, forget, true);
}

/** The browser takes an editing command for the person's own input, so a call that fills a form says which is its. */
export function excludeAgentInput(test: () => boolean): void {
  isAgents = test;
}

/** Whether the person has typed something that is still there, outside the form that is being sent. */
export function hasUnsavedInput(exceptForm?: Element): boolean {
  return [...typedInto].some((element) => {
    // A framework keeps the defaults in step with what is typed, so only an emptied field counts as unchanged.
    const { value = element.textContent } = element as HTMLInputElement;
    const isChanged = element.matches('iframe') || value.trim();
    return element.isConnected && isChanged && !(exceptForm && formOf(element) === exceptForm);
  });
}
