// Reads a form that the browser or Menupan has filled in and left for the person, and finds how to submit it.
import type { ElementHandle } from 'playwright-core';
import { questionText, revealRow, type LabelledValue, rowsOfInput } from './question-text.js';

interface FormReading {
  page: string;
  button: string;
  fields: { name: string; row: LabelledValue }[];
}

/**
 * Runs in the page. Returns the element that the person would press, or the reason why only they can submit.
 */
function findSubmitter(form: Element): Element | string {
  // A field's name can shadow any member of its form, so the form's methods are taken from prototypes.
  const root = Node.prototype.getRootNode.call(form) as Document;
  const controls = [...root.querySelectorAll<HTMLInputElement>('button:enabled, input:enabled')].filter(
    (control) => control.form === form,
  );
  const buttons = controls.filter(({ type }) => type === 'submit' || type === 'image');
  const { hasAttribute, matches } = Element.prototype;
  // Menupan marks the button that the agent chose, and the browser gives its choice the focus.
  const chosen = buttons.find((it) => it.matches('[data-webmcp-submitter]'));
  const focused =
    !hasAttribute.call(form, 'data-webmcp-filled') && buttons.find((it) => it === root.activeElement);
  const button = buttons.length > 1 ? chosen || focused : buttons[0];
  if (buttons.length > 1 && !button)
    return 'It has several submit buttons, and they must choose which to press.';
  const validates = !hasAttribute.call(form, 'novalidate') && !(button && button.formNoValidate);
  if (validates && matches.call(form, ':invalid')) return 'It has a field that only they can fill.';
  // Enter in a field submits a form that has no button.
  const field = controls.find(
    (it) => it.localName === 'input' && !/^(button|reset|file|color)$/.test(it.type) && it.checkVisibility(),
  );
  return button || field || 'It has no submit button.';
}

/** Runs in the page. Hidden fields are left out, as they hold the page's own tokens. */
function readInPage(form: Element, submitter: Element): FormReading {
  const elements = Reflect.get(HTMLFormElement.prototype, 'elements', form) as Iterable<HTMLInputElement>;
  const labelOf = (control: HTMLInputElement): string => {
    const label = control.labels?.[0]?.cloneNode(true) as Element | undefined;
    label?.querySelectorAll('select, textarea, button').forEach((inner) => inner.remove());
    return (control.ariaLabel ?? label?.textContent ?? '').replace(/\s+/g, ' ').trim().replace(/:$/, '');
  };
  const rowOf = (control: HTMLInputElement): LabelledValue | undefined => {
    const { name, type, value, checked } = control;
    const label = labelOf(control) || name;
    if (type === 'checkbox')
      return [label === name && value !== 'on' ? `${name} ${value}` : label, checked ? 'yes' : 'no'];
    if (type === 'radio') return checked ? [name, label === name ? value : `${label} (${value})`] : undefined;
    if (type === 'password') return [label, value && '(hidden)'];
    if (!(control instanceof HTMLSelectElement)) return [label, String(value ?? '')];
    const options = [...control.selectedOptions];
    return [
      label,
      options.map((it) => (it.label === it.value ? it.value : `${it.label} (${it.value})`)).join(', '),
    ];
  };
  const unshown =
    ':disabled, button, fieldset, output, object, [type=hidden], [type=submit], [type=image], [type=reset], [type=button]';
  const { type, value, textContent } = submitter as HTMLInputElement;
  return {
    page: location.host + location.pathname,
    button: type === 'submit' ? textContent?.trim() || value : '',
    fields: [...elements].flatMap((control) => {
      const row = control.name && !control.matches(unshown) && rowOf(control);
      return row ? [{ name: control.name, row }] : [];
    }),
  };
}

/** The element to press, or a sentence that says why only the person can submit the form. */
export async function submitterOrReason(
  form: ElementHandle<Element>,
): Promise<ElementHandle<Element> | string> {
  const found = await form.evaluateHandle(findSubmitter);
  const element = found.asElement() as ElementHandle<Element> | null;
  return element ?? (found.jsonValue() as Promise<string>).finally(() => found.dispose());
}

/** Words the question for a form. It lists every visible field, and any argument that no such field shows. */
export async function readForm(
  form: ElementHandle<Element>,
  submitter: ElementHandle<Element>,
  toolName: string,
  input: object,
): Promise<string> {
  const { page, button, fields } = await form.evaluate(readInPage, submitter);
  const others = rowsOfInput(input).filter(
    ([key, value]) => !fields.some(({ name, row }) => name === key || row[1] === value),
  );
  const rows = [
    ...fields.map(({ row }) => row),
    ...others,
    ...(button ? [['Button', button] as LabelledValue] : []),
  ];
  return questionText(
    [`An agent filled in the form "${toolName}" on ${page}.`, 'Submit it?'],
    rows.map(revealRow),
  );
}
