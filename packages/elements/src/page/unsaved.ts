// This file tracks what the person has typed and not sent, which leaving the page would lose.

const typedInto = new Set<HTMLElement>();
const agentInputTests = new Set<() => boolean>();

const formOf = (element: Element): Element | null =>
  'form' in element ? (element.form as Element | null) : element.closest('form');

export function watchPersonsInput(): void {
  const note = (element: HTMLElement): void => {
    for (const old of typedInto) if (!old.isConnected) typedInto.delete(old);
    // A search query or a filter is easy to enter again, so it does not count as unsaved work.
    const isWork = !element.matches(
      '[type=search],form:not([method=post i]) :is(select,[type=checkbox],[type=radio])',
    );
    const isAgents = [...agentInputTests].some((test) => test());
    if (isWork && !isAgents) typedInto.add(element);
  };
  const onInput = (event: Event): void => {
    const path = event.composedPath() as HTMLElement[];
    // The panel's switch, the inspector's fields and the dialog's checkbox are not the person's work on the page.
    const isOurs = path.some(
      ({ localName }) => localName === 'webmcp-panel' || localName === 'webmcp-confirm',
    );
    if (event.isTrusted && !isOurs) note(path[0]!);
  };
  addEventListener('input', onInput, true);
  // Input events inside an editor's frame do not reach this window, so the frame gets its own listener.
  addEventListener('blur', () => {
    const frame = document.activeElement as HTMLIFrameElement | null;
    frame?.contentDocument?.addEventListener('input', () => note(frame), { once: true });
  });
  const forget = ({ target }: Event): void =>
    typedInto.forEach((element) => formOf(element) === target && typedInto.delete(element));
  for (const type of ['submit', 'reset']) addEventListener(type, forget, true);
}

/**
 * Ignores the input that `test` recognises, until `signal` aborts. `execCommand` fires trusted events, as typing
 * does.
 */
export function excludeAgentInput(test: () => boolean, signal: AbortSignal): void {
  agentInputTests.add(test);
  signal.addEventListener('abort', () => agentInputTests.delete(test));
}

/** Whether the person has typed something that is still there, outside the form that is being sent. */
export function hasUnsavedInput(exceptForm?: Element): boolean {
  return [...typedInto].some((element) => {
    // Frameworks update `defaultValue` while the person types, so any field that is not empty counts as changed.
    const { value = element.textContent } = element as HTMLInputElement;
    const isChanged = element.matches('iframe') || value.trim();
    return element.isConnected && isChanged && !(exceptForm && formOf(element) === exceptForm);
  });
}
