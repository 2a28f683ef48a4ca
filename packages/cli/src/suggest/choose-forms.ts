// Decides which forms are worth a tool, and whether each is a search or may be destructive.
import { TOKEN_NAME } from '../../../elements/src/markup/control-kinds.js';
import { effectOf } from '../../../runtime/src/checks/effects.js';
import { wordsOf } from '../../../runtime/src/checks/words.js';
import { count } from '../text.js';
import type { ButtonFacts, FormFacts } from './survey-page.js';

const SIGN_IN_OR_OUT = /\b(log|sign) ?(in|on|out|off)\b|\bsessions? new\b|로그인|로그아웃/;
/**
 * This list is wider than the one that `menupan check` uses, as it is better to ask for consent once too
 * often.
 */
const DESTRUCTIVE_WORDS =
  /\b(delete|destroy|purge|revoke|deactivate|remove|erase|trash|cancel|unsubscribe|reset|discard|close account)|삭제|탈퇴|해지|취소/;
const SECONDARY_BUTTON = /^(preview|back|previous|clear|close)\b|미리 ?보기|이전/;
const SEARCH_WORDS = /\b(search|find|look ?up)|검색|찾기|조회/;
const QUERY_FIELD = /^(q|s|query|search\w*|keywords?|terms?)$/i;
/** Fields with these names tell the server which action to take. */
const COMMAND_FIELD = /^(_?method|action\d?|act|do|op|cmd|command|task)$/i;

export interface FormCandidate {
  form: FormFacts;
  button?: ButtonFacts;
  /** The `<webmcp-tool>` attributes that select the form and its button. */
  targeting: { target: string; submitter?: string; key?: string };
}

const phraseOf = (...texts: (string | undefined)[]): string => wordsOf(texts.join(' ')).join(' ');

function looksDestructive(text: string): boolean {
  const words = wordsOf(text);
  const effect = effectOf({
    tool: { name: '', description: text },
    nameWords: words,
    descriptionWords: words,
  });
  return effect === 'deletes' || effect === 'pays' || DESTRUCTIVE_WORDS.test(words.join(' '));
}

/** The button that a person would press to do what the form is for. */
function mainButton({ buttons }: FormFacts): ButtonFacts | undefined {
  const forward = buttons.filter(
    ({ label }) => !SECONDARY_BUTTON.test(phraseOf(label)) && !/^(cancel|취소)$/i.test(label),
  );
  return (
    forward.find(({ label, hints }) => !DESTRUCTIVE_WORDS.test(phraseOf(label, hints))) ??
    forward[0] ??
    buttons[0]
  );
}

const pathOf = (action: string): string => URL.parse(action)?.pathname ?? '';

/**
 * Forms that send the same request share this key. The search boxes of a header and a footer thus make one
 * tool.
 */
const requestKey = (form: FormFacts): string =>
  JSON.stringify([similarityKey(form), form.action, form.hidden]);

function reasonToSkip(form: FormFacts, tools: Set<string>): string | undefined {
  const button = mainButton(form);
  if (form.isTool || tools.has(requestKey(form))) return 'it is a tool already';
  if (!form.isShown) return 'it is not visible';
  if (form.types.includes('password')) return 'it takes a password';
  const mayBeSearch = form.isSearchLandmark || form.types.includes('search');
  if (
    !mayBeSearch &&
    SIGN_IN_OR_OUT.test(
      phraseOf(button?.label, form.hints, pathOf(form.action).split('/').slice(-2).join(' ')),
    )
  )
    return 'it signs in or out';
  return form.method === 'dialog' ? 'it only closes a dialog' : undefined;
}

/**
 * Forms share this key if they differ only in the record that they act on, as the forms of a product list do.
 */
function similarityKey(form: FormFacts): string {
  const { method, action, types, hidden } = form;
  const address = action.replace(/\d+/g, '');
  return JSON.stringify([
    method,
    address,
    types,
    hidden.map(([name]) => name),
    mainButton(form)?.label,
    form.selectors.find(([one]) => one.includes(':has'))?.[0],
  ]);
}

/**
 * Lets one tool serve similar forms, by a hidden field that tells them apart. Returns undefined if no field
 * does.
 */
function sharedTargeting(forms: FormFacts[]): FormCandidate['targeting'] | undefined {
  const [first] = forms as [FormFacts];
  const valuesOf = (index: number): Set<unknown> => new Set(forms.map(({ hidden }) => hidden[index]?.[1]));
  const key = first.hidden.find(
    ([name], index) => !TOKEN_NAME.test(name) && valuesOf(index).size === forms.length,
  )?.[0];
  const isShared = ([selector, matches]: [string, number]): boolean =>
    matches === forms.length &&
    forms.every(({ selectors }) => selectors.some(([other]) => other === selector));
  const target = first.selectors.find(isShared)?.[0];
  return key && target ? { target, key } : undefined;
}

/** The forms that get a tool, and for each other form a sentence that says why not. */
export function chooseForms(forms: FormFacts[]): { candidates: FormCandidate[]; skipped: string[] } {
  const skipped: string[] = [];
  const candidates: FormCandidate[] = [];
  const ownSelector = ({ selectors }: FormFacts): string =>
    (selectors.find(([, matches]) => matches === 1) ?? selectors.at(-1)!)[0];
  const tools = new Set(forms.filter(({ isTool }) => isTool).map(requestKey));
  const groups = new Map<string, FormFacts[]>();
  for (const form of forms) {
    const reason = reasonToSkip(form, tools);
    if (reason) skipped.push(`${ownSelector(form)}: ${reason}.`);
    else groups.set(similarityKey(form), [...(groups.get(similarityKey(form)) ?? []), form]);
  }
  for (const group of groups.values()) {
    const [form] = group as [FormFacts];
    const button = mainButton(form);
    const areDuplicates = new Set(group.map(requestKey)).size === 1;
    const targeting = areDuplicates ? { target: ownSelector(form) } : sharedTargeting(group);
    const submitter = targeting?.key && form.buttons.length < 2 ? undefined : button?.selector;
    if (targeting)
      candidates.push({ form, button, targeting: { ...targeting, ...(submitter && { submitter }) } });
    else
      skipped.push(
        `${ownSelector(form)}: no hidden field tells it apart from ${count(group.length - 1, 'similar form')}.`,
      );
  }
  return { candidates, skipped };
}

/**
 * Whether the form may delete or pay, judging by its button, its address and the `choices` that its fields
 * offer.
 */
export function isDestructive({ form, button }: FormCandidate, choices: string[]): boolean {
  const commands = form.hidden.filter(([name]) => COMMAND_FIELD.test(name)).map(([, value]) => value);
  const action = URL.parse(button?.action ?? form.action);
  const address = [
    ...(action?.pathname.split('/').filter(Boolean).slice(-1) ?? []),
    ...(action?.searchParams.values() ?? []),
  ];
  const isVague = !button?.label || /^(yes|ok|confirm|continue|submit|확인|예)(?![a-z])/i.test(button.label);
  const statements = [button?.label ?? '', isVague ? form.title : '', ...commands];
  return (
    statements.some(looksDestructive) ||
    [button?.hints, form.hints, ...address, ...choices].some((text) => DESTRUCTIVE_WORDS.test(phraseOf(text)))
  );
}

/**
 * Whether the form is only a search. No other form may run without the person, as it might change something.
 */
export function isPlainSearch({ form, button }: FormCandidate, fields: string[], origin: string): boolean {
  const { method, action } = button ?? form;
  const suggestsAction = ([name, value]: [string, string]): boolean =>
    TOKEN_NAME.test(name) || (COMMAND_FIELD.test(name) && !SEARCH_WORDS.test(phraseOf(value)));
  const isSafe =
    method === 'get' &&
    URL.parse(action)?.origin === origin &&
    !form.hidden.some(suggestsAction) &&
    !fields.some((name) => COMMAND_FIELD.test(name)) &&
    !form.types.some((type) => /email|textarea|file/.test(type));
  const hasQuery =
    form.isSearchLandmark || form.types.includes('search') || fields.some((name) => QUERY_FIELD.test(name));
  const label = phraseOf(button?.label);
  const hasNeutralButton = /^(go|ok|submit|)$/.test(label);
  const submitsQuery =
    hasQuery && (form.isSearchLandmark || hasNeutralButton || SEARCH_WORDS.test(phraseOf(pathOf(action))));
  return isSafe && (SEARCH_WORDS.test(label) || submitsQuery);
}
