// Decides which forms are worth a tool, and what each is like.
import { TOKEN_NAME } from '../../../elements/src/markup/control-kinds.js';
import { effectOf } from '../../../runtime/src/checks/effects.js';
import { wordsOf } from '../../../runtime/src/checks/words.js';
import type { ButtonFacts, FormFacts } from './survey-page.js';

const SIGN_IN_OR_OUT = /\b(log|sign) ?(in|on|out|off)\b|\bsessions? new\b|로그인|로그아웃/;
/** Wider than the checks' words, as it is better to ask once too often. */
const UNDOES =
  /\b(delete|destroy|purge|revoke|deactivate|remove|erase|trash|cancel|unsubscribe|reset|discard|close account)|삭제|탈퇴|해지|취소/;
const SECONDARY = /^(preview|back|previous|clear|close)\b|미리 ?보기|이전/;
const SEARCHES = /\b(search|find|look ?up)|검색|찾기|조회/;
const QUERY_FIELD = /^(q|s|query|search\w*|keywords?|terms?)$/i;
const COMMAND_FIELD = /^(_?method|action\d?|act|do|op|cmd|command|task)$/i;

export interface FormCandidate {
  form: FormFacts;
  button?: ButtonFacts;
  /** The attributes that find the form and its button. */
  finds: { target: string; submitter?: string; key?: string };
}

const phraseOf = (...texts: (string | undefined)[]): string => wordsOf(texts.join(' ')).join(' ');

function looksDestructive(text: string): boolean {
  const words = wordsOf(text);
  const effect = effectOf({
    tool: { name: '', description: text },
    nameWords: words,
    descriptionWords: words,
  });
  return effect === 'deletes' || effect === 'pays' || UNDOES.test(words.join(' '));
}

/** The button that a person would press to do what the form is for. */
function mainButton({ buttons }: FormFacts): ButtonFacts | undefined {
  const forward = buttons.filter(
    ({ label }) => !SECONDARY.test(phraseOf(label)) && !/^(cancel|취소)$/i.test(label),
  );
  return forward.find(({ label, hints }) => !UNDOES.test(phraseOf(label, hints))) ?? forward[0] ?? buttons[0];
}

const pathOf = (action: string): string => URL.parse(action)?.pathname ?? '';

/** Equal for twins, such as the search boxes of a header and a footer, which make one tool. */
const requestOf = (form: FormFacts): string => JSON.stringify([likenessOf(form), form.action, form.hidden]);

function reasonToSkip(form: FormFacts, tools: Set<string>): string | undefined {
  const button = mainButton(form);
  if (form.isTool || tools.has(requestOf(form))) return 'it is a tool already';
  if (!form.isShown) return 'it is not on show';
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

/** Equal for forms that differ only in the record that they act on. */
function likenessOf(form: FormFacts): string {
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

/** How one tool can drive like forms: by a hidden field that tells them apart, or else not at all. */
function findAll(forms: FormFacts[]): FormCandidate['finds'] | undefined {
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

/** The forms that get a tool, and a sentence on each that does not. */
export function chooseForms(forms: FormFacts[]): { candidates: FormCandidate[]; skipped: string[] } {
  const skipped: string[] = [];
  const candidates: FormCandidate[] = [];
  const ownSelector = ({ selectors }: FormFacts): string =>
    (selectors.find(([, matches]) => matches === 1) ?? selectors.at(-1)!)[0];
  const tools = new Set(forms.filter(({ isTool }) => isTool).map(requestOf));
  const groups = new Map<string, FormFacts[]>();
  for (const form of forms) {
    const reason = reasonToSkip(form, tools);
    if (reason) skipped.push(`${ownSelector(form)}: ${reason}.`);
    else groups.set(likenessOf(form), [...(groups.get(likenessOf(form)) ?? []), form]);
  }
  for (const group of groups.values()) {
    const [form] = group as [FormFacts];
    const button = mainButton(form);
    const isOne = new Set(group.map(requestOf)).size === 1;
    const finds = isOne ? { target: ownSelector(form) } : findAll(group);
    const submitter = finds?.key && form.buttons.length < 2 ? undefined : button?.selector;
    if (finds) candidates.push({ form, button, finds: { ...finds, ...(submitter && { submitter }) } });
    else skipped.push(`${ownSelector(form)}: no hidden field tells it from ${group.length - 1} like it.`);
  }
  return { candidates, skipped };
}

/** Whether the form may delete or pay, by its button, its address or one of `choices`, which its fields offer. */
export function isDestructive({ form, button }: FormCandidate, choices: string[]): boolean {
  const commands = form.hidden.filter(([name]) => COMMAND_FIELD.test(name)).map(([, value]) => value);
  const action = URL.parse(button?.action ?? form.action);
  const address = [
    ...(action?.pathname.split('/').filter(Boolean).slice(-1) ?? []),
    ...(action?.searchParams.values() ?? []),
  ];
  const isVague = !button?.label || /^(yes|ok|confirm|continue|submit|확인|예)(?![a-z])/i.test(button.label);
  const said = [button?.label ?? '', isVague ? form.title : '', ...commands];
  return (
    said.some(looksDestructive) ||
    [button?.hints, form.hints, ...address, ...choices].some((text) => UNDOES.test(phraseOf(text)))
  );
}

/** Only such a form may run without the person: all else might change something. */
export function isPlainSearch({ form, button }: FormCandidate, fields: string[], origin: string): boolean {
  const { method, action } = button ?? form;
  const acts = ([name, value]: [string, string]): boolean =>
    TOKEN_NAME.test(name) || (COMMAND_FIELD.test(name) && !SEARCHES.test(phraseOf(value)));
  const isSafe =
    method === 'get' &&
    URL.parse(action)?.origin === origin &&
    !form.hidden.some(acts) &&
    !fields.some((name) => COMMAND_FIELD.test(name)) &&
    !form.types.some((type) => /email|textarea|file/.test(type));
  const hasQuery =
    form.isSearchLandmark || form.types.includes('search') || fields.some((name) => QUERY_FIELD.test(name));
  const label = phraseOf(button?.label);
  return (
    isSafe &&
    (SEARCHES.test(label) ||
      (hasQuery &&
        (form.isSearchLandmark ||
          /^(go|ok|submit|)$/.test(label) ||
          SEARCHES.test(phraseOf(pathOf(action))))))
  );
}
