// The `read_outcome` tool is offered on the page that answers a call, or on the same page if no other loaded. The
// pipeline is imported here so that the tool is never offered while its code could still fail to load.
import '../../../runtime/src/call/pipeline.js';
import { type CallRecord, hub } from '../../../runtime/src/hub.js';
import { OUTCOME_TOOL } from '../../../runtime/src/pending.js';
import { offer, withdraw } from '../../../runtime/src/registry.js';
import type { Tool } from '../../../runtime/src/tool.js';
import { inheritSecrets, Redactor } from '../page/redaction.js';
import { digest } from '../page/digests.js';
import { FINISHED } from '../page/waiting.js';
import { readPageEvidence } from './evidence.js';
import { settle, strongerVerdict } from './settle.js';
import { isUnconfirmed, judge, resultOrThrow, unconfirmed, type Verdict } from './judge.js';
import { loadedExchange, PageLoad } from './page-load.js';
import { findPending, forgetPending } from './pending-call.js';

let offered: AbortController | undefined;

/** Offers `read_outcome` until the page is left or another call changes something, which would make it misleading. */
export function offerOutcome(verdict: () => Verdict | Promise<Verdict>): AbortSignal {
  withdrawOutcome();
  const { signal } = (offered = new AbortController());
  const tool: Tool = {
    name: OUTCOME_TOOL,
    description: 'Learn whether the last call worked, if its reply had "pending", and get its result.',
    annotations: { readOnlyHint: true, untrustedContentHint: true },
    load: () => () => ({ run: async () => resultOrThrow(await verdict()) }),
  };
  void offer(tool);
  signal.addEventListener('abort', () => withdraw(tool));
  addEventListener('pagehide', withdrawOutcome, { signal });
  const onEntryChange = ({ navigationType, from }: NavigationCurrentEntryChangeEvent): void => {
    // The page is still the answer after it replaces its own address or moves to a fragment.
    const hasMoved = from.url?.split('#')[0] !== location.href.split('#')[0];
    if (navigationType !== 'replace' && hasMoved) withdrawOutcome();
  };
  window.navigation?.addEventListener('currententrychange', onEntryChange, { signal });
  const onCall = (event: Event): void => {
    const { tool: other, reply } = (event as CustomEvent<CallRecord>).detail;
    const wasRefused =
      !reply || (!reply.ok && ['invalid_input', 'busy', 'declined'].includes(reply.error.code));
    if (!wasRefused && !other.annotations?.readOnlyHint) withdrawOutcome();
  };
  hub().addEventListener('call', onCall, { signal });
  return signal;
}

export function withdrawOutcome(): void {
  offered?.abort(FINISHED);
}

/** Offers the outcome of the call that led to this page, if one did. */
export function answerPendingCall(): void {
  const { call, isDirect } = findPending() ?? {};
  if (!call) return;
  const { baseline, method, expectsSignIn } = call;
  inheritSecrets(call.secrets);
  const exchange = { method, expectsSignIn, ...loadedExchange(window, (path) => digest(path) === call.path) };
  const judgeNow = (): Verdict => {
    const page = readPageEvidence(document.documentElement, baseline, new Redactor());
    const verdict = judge({ baseline, exchange, page });
    if (isDirect || !('result' in verdict) || baseline.selectors.success) return verdict;
    // The page in between may have shown an error, so the redirect is no proof. The result must have changed.
    return baseline.selectors.result
      ? judge({ baseline, page, exchange: { ...exchange, redirectedTo: undefined } })
      : unconfirmed('Another page answered first, and sent the browser here.', page);
  };

  // The page is judged at once, before a message can fade. Until someone interacts with it, each reading judges it
  // again.
  const watching = new AbortController();
  const progress = new PageLoad(window, { values: [] }, false, watching.signal).progress(
    () => document,
    judgeNow,
    () => Boolean(baseline.selectors.success) && 'result' in judgeNow(),
  );
  const first = settle(progress, watching.signal).finally(() => watching.abort(FINISHED));
  void first.then((verdict) => 'result' in verdict || isUnconfirmed(verdict) || forgetPending());
  let isUntouched = true;
  const signal = offerOutcome(async () => {
    const verdict = await first;
    forgetPending();
    return isUntouched ? strongerVerdict(verdict, judgeNow()) : verdict;
  });
  const touch = (): void => {
    isUntouched = false;
    forgetPending();
  };
  for (const type of ['pointerdown', 'keydown'])
    addEventListener(type, touch, { capture: true, once: true, signal });
  const onCall = (event: Event): void => {
    const { tool, reply } = (event as CustomEvent<CallRecord>).detail;
    if (!reply && tool.name !== OUTCOME_TOOL) touch();
  };
  hub().addEventListener('call', onCall, { signal });
}
