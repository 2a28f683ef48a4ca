// Evidence is everything that is known about how a call went. Each source collects it, and `judge.ts` decides.
import type { Issue } from '../../../runtime/src/types.js';
import type { Selectors } from '../markup/declaration.js';
import { attr, collapseSpaces, queryAll } from '../markup/dom.js';
import { redactData, type Redactor } from '../page/redaction.js';
import { type Excerpt, outcomeText, shownRegions } from '../page/regions.js';
import { digest } from '../page/digests.js';
import { isVisible } from '../page/visibility.js';
import { fieldIssues, guessErrors, isControl } from './field-issues.js';
import { passwordFields } from './sign-in.js';

const NOTICE = '[role=alert],[role=status],[aria-live=polite],[aria-live=assertive],output';
const MOST_MESSAGES = 10;
const LONGEST_MESSAGE = 500;

/**
 * The tool's selectors and the state of its page before the call. It is stored for the next page, so it must hold
 * no argument and no result.
 */
export interface Baseline {
  selectors: Selectors;
  /** The names of the form's fields, each with the name that the agent knows it by. */
  fields: [name: string, path: string][];
  /** The answering page's JSON-LD is the result. */
  wantsJsonLd?: boolean;
  /** Digests of the text of `result-from`: one of the whole text, and one without its digits. */
  result?: [whole: number, words: number];
  /** Digests of the messages that were visible before the call. */
  messages: number[];
  hadPassword: boolean;
}

/** The request that decides the outcome. */
export interface Exchange {
  method: string;
  /** The HTTP status, or 0 if no answer came. It is missing where the browser does not tell. */
  status?: number;
  /** Where a redirect led. */
  redirectedTo?: string;
  /** The call requested a sign-in or sign-out address, so a sign-in page is not a failure. */
  expectsSignIn?: boolean;
  /** The request asked for data, not for a page. */
  expectsData?: boolean;
  /** The page's script read JSON that says `success: false` or `ok: false`. */
  isRefused?: boolean;
}

/** What a rendered page shows after the call. */
export interface PageEvidence {
  document: Document;
  /** The text of `result-from`, if that is visible. */
  result?: Excerpt;
  /** The visible matches of `success-from`. */
  success: Element[];
  /** The text of the visible matches of `error-from`. */
  errors: string;
  issues: Issue[];
  /** Alerts and status text that are new. */
  messages: string[];
  /** The page's JSON-LD, if that is to be the result. */
  linkedData?: unknown[];
  /** The text of the page's main part. */
  mainText(): string;
  title: string;
}

export interface Evidence {
  baseline: Baseline;
  exchange?: Exchange;
  page?: PageEvidence;
  /** The answer when it is not a page: data, text or a download. */
  answer?: { value: unknown; isText: boolean };
  /** This is set when the page's own script handled the action. */
  script?: {
    changedPage: boolean;
    threw: boolean;
    /** Turbo or htmx handles the navigation of the form or link. */
    isBoosted: boolean;
    /** Returns the text that the page wrote during the action, or else the body of the failed request. */
    errorText(): string;
  };
  /** The page was read without its scripts. */
  isUnscripted?: boolean;
}

/** Digests of the messages that earlier calls caused. If the next page shows one again, it counts as new. */
const reported = new Set<number>();

export const resultDigests = (text: string): [number, number] => [
  digest(text),
  digest(text.replace(/\d+/g, '')),
];

/** Records the state of the page that contains `near`, before a call acts on it. */
export function takeBaseline(
  near: Element,
  tool: Pick<Baseline, 'selectors' | 'fields' | 'wantsJsonLd'>,
  redactor: Redactor,
): Baseline {
  const regions = shownRegions(near, tool.selectors.result);
  const messages = [NOTICE, tool.selectors.error].flatMap((selector) => shownRegions(near, selector));
  return {
    ...tool,
    result: regions.length ? resultDigests(outcomeText(regions, redactor).text) : undefined,
    messages: [...messages, ...guessErrors(near, tool.fields)].map(digestOf),
    hadPassword: passwordFields(document).length > 0,
  };
}

/** Adapts a baseline for judging a new page, where a repeat of an earlier call's message counts as new. */
export function forNextPage(baseline: Baseline): Baseline {
  return { ...baseline, messages: baseline.messages.filter((message) => !reported.has(message)) };
}

/** Identifies an invalid control by its name, and a message by its text. */
const digestOf = (error: Element): number =>
  digest(collapseSpaces(isControl(error) ? `[${attr(error, 'name')}]` : error.textContent));

export interface ReadingOptions {
  /** Says whether the call wrote to an element. It is missing for a newly loaded page, on which every error counts. */
  wrote?(element: Element): boolean;
  /** Errors that were visible before the call count too. */
  keepsOldErrors?: boolean;
}

/** Collects the evidence from the page that contains `near`. */
export function readPageEvidence(
  near: Element,
  baseline: Baseline,
  redactor: Redactor,
  { wrote, keepsOldErrors = !wrote }: ReadingOptions = {},
): PageEvidence {
  const { selectors, fields } = baseline;
  const { ownerDocument: document } = near;
  redactor.learn(document);
  const textOf = (...regions: Element[]): string => outcomeText(regions, redactor).text;
  const isNew = (message: Element): boolean =>
    Boolean(wrote?.(message)) || !baseline.messages.includes(digestOf(message));
  const regions = shownRegions(near, selectors.result);
  const errors = shownRegions(near, selectors.error).filter((error) => keepsOldErrors || isNew(error));
  // An element that only has an error-like class, and was there before any call, is just styling.
  const guessed = (selectors.error ? [] : guessErrors(near, fields)).filter(
    (error) =>
      !baseline.messages.includes(digestOf(error)) ||
      ((keepsOldErrors || wrote?.(error)) && reported.has(digestOf(error))),
  );
  const markedControls = guessed.filter(isControl);
  const errorMessages = [...errors, ...guessed.filter((error) => !isControl(error))];
  const notices = shownRegions(near, NOTICE).filter(
    (notice) => isNew(notice) && !regions.some((region) => region.contains(notice)),
  );
  for (const notice of [...notices, ...guessed]) reported.add(digestOf(notice));
  const messages = notices.map((notice) => textOf(notice).slice(0, LONGEST_MESSAGE).toWellFormed());
  return {
    document,
    result: regions.length ? outcomeText(regions, redactor) : undefined,
    // An empty placeholder with no size does not count as a sign of success.
    success: shownRegions(near, selectors.success).filter((sign) => textOf(sign) || hasSize(sign)),
    errors: textOf(...errorMessages),
    issues: fieldIssues(near, fields, errorMessages, markedControls, textOf),
    messages: [...new Set(messages)].filter(Boolean).slice(0, MOST_MESSAGES),
    linkedData: baseline.wantsJsonLd && !wrote ? jsonLdOf(document, redactor) : undefined,
    mainText: () => textOf(queryAll(document, 'main,[role=main]').find(isVisible) ?? document.body),
    title: redactor.text(collapseSpaces(document.title)),
  };
}

function hasSize(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width > 0 && height > 0;
}

/** As in Chromium, each block that parses is one item. */
function jsonLdOf(page: Document, redactor: Redactor): unknown[] {
  return queryAll(page, 'script[type="application/ld+json" i]').flatMap(({ textContent }) => {
    try {
      return [redactData(JSON.parse(textContent), redactor)];
    } catch {
      return [];
    }
  });
}
