// This file finds the fields that a page marks as invalid, and the message that belongs to each.
import type { Issue } from '../../../runtime/src/types.js';
import { attr, builtIn, closest, matches, queryAll } from '../markup/dom.js';
import { rootOf } from '../page/live-page.js';
import { isVisible } from '../page/visibility.js';

type FieldPaths = [name: string, path: string][];

const CONTROL = '[name]:not(form,a,iframe,meta,button,[type=hidden],[type=submit],webmcp-tool,webmcp-param)';
const UNEXPLAINED = 'The page marks this field as invalid.';

const nameOf = (control: Element): string => attr(control, 'name')!;
const controlsIn = (box: Element): Element[] => (matches(box, CONTROL) ? [box] : queryAll(box, CONTROL));

function controlsNamed(near: Element, fields: FieldPaths): Element[] {
  const names = new Set(fields.map(([name]) => name));
  const root = builtIn(near, 'isConnected') ? rootOf(near) : near.ownerDocument;
  return names.size ? queryAll(root, CONTROL).filter((control) => names.has(nameOf(control))) : [];
}

export const isControl = (element: Element): boolean => matches(element, CONTROL);

/** Matches `errorlist`, `is-invalid`, `has-error` and `text-danger`, but not `ng-invalid` or `invalid:ring`. */
const ERROR_CLASS = /(^|\s)(?!ng-)[\w-]*(error|invalid|danger)[\w-]*(\s|$)/i;
const MAYBE_ERROR = '[class*=error i],[class*=invalid i],[class*=danger i]';

/**
 * Finds errors by their class names, for a tool without `error-from`. It returns the messages in the form, error
 * alerts outside it, and each control that has such a class or is the only field in an element that has.
 */
export function guessErrors(near: Element, fields: FieldPaths): Element[] {
  const controls = controlsNamed(near, fields);
  const forms = new Set(controls.map((control) => closest(control, 'form')));
  const found = controls.length ? queryAll(controls[0]!.ownerDocument, MAYBE_ERROR) : [];
  const errors = found.filter(
    (element) =>
      ERROR_CLASS.test(attr(element, 'class')!) &&
      !matches(element, 'form,button,a,[role=button],[type=submit],[type=button]') &&
      (forms.has(closest(element, 'form')) || matches(element, '[role=alert],.alert')) &&
      isVisible(element),
  );
  const marked = errors.map(soleField).filter((control) => controls.includes(control!)) as Element[];
  const messages = errors.filter(
    (element) =>
      !controlsIn(element).length &&
      !queryAll(element, 'label,button[type=submit]').length &&
      /\p{L}/u.test(element.textContent),
  );
  return [
    ...new Set(marked),
    ...messages.filter((message) => !messages.some((other) => other !== message && other.contains(message))),
  ];
}

/** Makes an issue for each field that one of `messages` is about, that is in `guessed`, or that has `aria-invalid`. */
export function fieldIssues(
  near: Element,
  fields: FieldPaths,
  messages: Element[],
  guessed: Element[],
  textOf: (...regions: Element[]) => string,
): Issue[] {
  const controls = controlsNamed(near, fields);
  const marked = controls.filter((control) => attr(control, 'aria-invalid') === 'true' && isOnShow(control));
  const paths = new Map(fields);
  const issues = new Map<string, Issue>();
  const add = (control: Element | undefined, message: string): void => {
    const path = control && paths.get(nameOf(control));
    if (path && message) issues.set(path + message, { path, message });
  };
  for (const message of messages) {
    const owner = controls.find((control) => refersTo(control, message)) ?? fieldBeside(message);
    const items = queryAll(message, 'li');
    for (const item of items.length ? items : [message]) add(owner, textOf(item).replace(/^- /, ''));
  }
  for (const control of [...marked, ...guessed]) {
    if ([...issues.values()].some(({ path }) => path === paths.get(nameOf(control)))) continue;
    const [stated, described] = ['aria-errormessage', 'aria-describedby'].map((name) =>
      textOf(...referredBy(control, name).filter(isVisible)),
    );
    add(control, stated || described || UNEXPLAINED);
  }
  return [...issues.values()];
}

/** The parent is tested because a widget may hide the control itself. */
const isOnShow = (control: Element): boolean => isVisible(control.parentElement ?? control);

function referredBy(control: Element, name: string): Element[] {
  return (attr(control, name)?.match(/\S+/g) ?? []).flatMap((id) => rootOf(control).getElementById(id) ?? []);
}

function refersTo(control: Element, message: Element): boolean {
  const referred = ['aria-errormessage', 'aria-describedby'].flatMap((name) => referredBy(control, name));
  return (
    referred.some((element) => element.contains(message) || message.contains(element)) ||
    (Boolean(control.id) && attr(message, 'for') === control.id)
  );
}

/** Returns a control of the only field inside `box`, if there is just one field. */
function soleField(box: Element | null): Element | undefined {
  const controls = box ? controlsIn(box) : [];
  return new Set(controls.map(nameOf)).size === 1 ? controls[0] : undefined;
}

/** Guesses from a message's position which field it is about. */
function fieldBeside(message: Element): Element | undefined {
  // Django puts errors about the whole form (`.nonfield`) where those of its first field would be.
  if (!closest(message, 'form') || closest(message, '.nonfield')) return undefined;
  let branch = message;
  while (!matches(branch.parentElement!, 'form') && !controlsIn(branch.parentElement!).length)
    branch = branch.parentElement!;
  const box = branch.parentElement!;
  const own = matches(box, 'form') ? undefined : soleField(box);
  // Between several fields, a message belongs to an unwrapped control before it, or else to the row after it.
  const before = branch.previousElementSibling;
  const isBare = before && matches(before, `${CONTROL},label`);
  return own ?? (isBare ? soleField(before) : undefined) ?? soleField(branch.nextElementSibling);
}
