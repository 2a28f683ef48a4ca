import type { Page } from 'playwright-core';
import { reveal } from '../../../../runtime/src/consent/ui/reveal.js';
import type { Hub } from '../../../../runtime/src/hub.js';
import type { ToolResult } from '../../../../runtime/src/types.js';
import { failure, MAY_HAVE_RUN } from '../agent/replies.js';
import type { PageTool } from '../agent/transport.js';
import type { Tab } from '../tab.js';
import { ConsentRelay, type ConsentPolicy, type UnacceptedQuestion } from './consent-relay.js';
import { questionText, revealRow, rowsOfInput } from './question-text.js';
import { tabHasUnsavedInput } from './unsaved-input.js';

const DO_NOT_RETRY = 'Do not try again unless they ask you to.';
const DECLINED = failure('declined', `The person declined. Nothing ran. ${DO_NOT_RETRY}`);

/** Calls a tool, and gets the person's answer to each question that this one call raises. */
export async function callWithConsent(
  tab: Tab,
  tool: PageTool,
  input: object,
  consent: ConsentPolicy,
  signal?: AbortSignal,
): Promise<ToolResult> {
  const relay = new ConsentRelay(tab, consent, tool.name, input, signal);
  try {
    if (tool.annotations?.consequentialHint && !(relay.canAsk && (await asksByItself(tab.page, tool)))) {
      const answer = await relay.ask(questionFor(tab.page, tool, input));
      if (answer === 'no') return DECLINED;
      if (answer === 'unasked') {
        return failure(
          'declined',
          `"${tool.name}" is consequential, and nobody could be asked. Nothing ran. ${consent.advice}`,
        );
      }
    }
    void relay.watchPage();
    const reply = await tab.agent.call(tool.name, input, { signal: relay.signal });
    if (tab.lostBecause && !reply.ok) return failure('failed', `${tab.lostBecause} ${MAY_HAVE_RUN}`);
    return relay.unaccepted
      ? explainUnaccepted(relay.unaccepted, reply, consent)
      : explainCoolDown(reply, relay, consent);
  } finally {
    relay.dispose();
  }
}

/** Whether the page may be left. It asks if the person has unsaved input there. */
export async function askToLeave(tab: Tab, consent: ConsentPolicy, signal?: AbortSignal): Promise<boolean> {
  if (!tab.hasWindow || !(await tabHasUnsavedInput(tab.page))) return true;
  // `--yes` is consent to the site's tools, and not to losing the person's work.
  const relay = new ConsentRelay(tab, { ...consent, yes: false }, '', {}, signal);
  try {
    const answer = await relay.ask(
      `An agent wants to leave ${tab.page.url()}, where you have unsaved input. Leave it?`,
    );
    return answer === 'yes';
  } finally {
    relay.dispose();
  }
}

/**
 * Whether Menupan registered the tool, and so will ask in the page. Browsers do not ask for
 * `consequentialHint`.
 */
async function asksByItself(page: Page, { name, frame: url }: PageTool): Promise<boolean> {
  const frame =
    url === undefined ? page.mainFrame() : page.frames().find((it) => it.parentFrame() && it.url() === url);
  const isMenupans = (tool: string): Promise<boolean> | undefined =>
    (Reflect.get(globalThis, Symbol.for('menupan.hub')) as Hub | undefined)?.slots.get(tool)?.published
      ?.accepted;
  return (await frame?.evaluate(isMenupans, name).catch(() => false)) === true;
}

function questionFor(page: Page, { name, title, description }: PageTool, input: object): string {
  const heading = `Allow "${reveal(title ?? name)}" on ${new URL(page.url()).host}?`;
  return questionText([heading, reveal(description)], rowsOfInput(input).map(revealRow));
}

/** Words the reply of a call in which a question was not accepted. */
function explainUnaccepted(
  unaccepted: UnacceptedQuestion,
  reply: ToolResult,
  consent: ConsentPolicy,
): ToolResult {
  const code = reply.ok ? undefined : reply.error.code;
  if (unaccepted.kind === 'confirm') {
    // After a refused `confirm()`, a tool may return or throw anything. Only a more specific error is kept as
    // it is.
    if (code && code !== 'failed' && code !== 'unconfirmed') return reply;
    const ending =
      unaccepted.answer === 'no'
        ? `the person said no. ${DO_NOT_RETRY}`
        : `nobody could be asked. ${consent.advice}`;
    const details = reply.ok ? reply.result : (reply.error.details ?? reply.error.message);
    return failure('declined', `The page asked "${unaccepted.message}", and ${ending}`, details);
  }
  if (unaccepted.kind === 'dialog')
    return unaccepted.answer === 'no' ? reply : rewordAsUnasked(reply, consent);
  // The relay cancels the call of a form that it does not submit. Any other reply came from the page, and is
  // kept.
  if (code !== 'cancelled') return reply;
  if (unaccepted.kind !== 'obstacle' && unaccepted.answer === 'no') return DECLINED;
  const next =
    unaccepted.kind === 'obstacle'
      ? `${unaccepted.message} With --headed, they can submit it in the browser.`
      : consent.advice;
  return failure('needs_person', `Only the person can submit this form, so it was not sent. ${next}`);
}

/**
 * After a few refusals, Menupan declines for a while without a dialog. If nobody can be asked, that is the
 * real cause.
 */
function explainCoolDown(reply: ToolResult, relay: ConsentRelay, consent: ConsentPolicy): ToolResult {
  const isCoolDown = !relay.canAsk && !reply.ok && reply.error.message.includes('will not be asked');
  return isCoolDown ? rewordAsUnasked(reply, consent) : reply;
}

/**
 * When the relay presses Decline, the page replies that the person declined. This corrects that, as nobody
 * was asked.
 */
function rewordAsUnasked(reply: ToolResult, { advice }: ConsentPolicy): ToolResult {
  if (reply.ok || reply.error.code !== 'declined') return reply;
  const ran = reply.error.message.includes('Nothing ran')
    ? 'Nothing ran.'
    : 'Its steps before the question may have run.';
  return failure('declined', `The tool asks for consent, and nobody could be asked. ${ran} ${advice}`);
}
