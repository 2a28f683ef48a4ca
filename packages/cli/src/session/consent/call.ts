import type { Page } from 'playwright-core';
import { reveal } from '../../../../runtime/src/consent/ui/reveal.js';
import type { Hub } from '../../../../runtime/src/hub.js';
import type { ToolResult } from '../../../../runtime/src/types.js';
import { failure, MAY_HAVE_RUN } from '../agent/replies.js';
import type { PageTool } from '../agent/transport.js';
import type { Tab } from '../tab.js';
import { Attendant, type ConsentPolicy, type Refusal } from './attendant.js';
import { questionText, revealRow, rowsOfInput } from './question-text.js';
import { hasUnsavedInput } from './typing.js';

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
  const attendant = new Attendant(tab, consent, tool.name, input, signal);
  try {
    if (tool.annotations?.consequentialHint && !(attendant.canAsk && (await asksByItself(tab.page, tool)))) {
      const answer = await attendant.ask(questionFor(tab.page, tool, input));
      if (answer === 'no') return DECLINED;
      if (answer === 'unasked') {
        return failure(
          'declined',
          `"${tool.name}" is consequential, and nobody could be asked. Nothing ran. ${consent.advice}`,
        );
      }
    }
    void attendant.watchPage();
    const reply = await tab.agent.call(tool.name, input, { signal: attendant.signal });
    if (tab.loss && !reply.ok) return failure('failed', `${tab.loss} ${MAY_HAVE_RUN}`);
    return attendant.refusal
      ? explain(attendant.refusal, reply, consent)
      : withAdvice(reply, attendant, consent);
  } finally {
    attendant.dispose();
  }
}

/** Whether the page may be left. It asks if the person has unsaved input there. */
export async function askToLeave(tab: Tab, consent: ConsentPolicy, signal?: AbortSignal): Promise<boolean> {
  if (!tab.hasWindow || !(await hasUnsavedInput(tab.page))) return true;
  // `--yes` is consent to the site's tools, and not to losing the person's work.
  const attendant = new Attendant(tab, { ...consent, yes: false }, '', {}, signal);
  try {
    const answer = await attendant.ask(
      `An agent wants to leave ${tab.page.url()}, where you have unsaved input. Leave it?`,
    );
    return answer === 'yes';
  } finally {
    attendant.dispose();
  }
}

/** Menupan asks before each consequential tool of its own. For any other, the hint prompts nobody. */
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
function explain(refusal: Refusal, reply: ToolResult, consent: ConsentPolicy): ToolResult {
  const code = reply.ok ? undefined : reply.error.code;
  if (refusal.kind === 'confirm') {
    // Told no, a page's own tool returns or throws as it likes.
    if (code && code !== 'failed' && code !== 'unconfirmed') return reply;
    const ending =
      refusal.answer === 'no'
        ? `the person said no. ${DO_NOT_RETRY}`
        : `nobody could be asked. ${consent.advice}`;
    const details = reply.ok ? reply.result : (reply.error.details ?? reply.error.message);
    return failure('declined', `The page asked "${refusal.message}", and ${ending}`, details);
  }
  if (refusal.kind === 'dialog') return refusal.answer === 'no' ? reply : asUnasked(reply, consent);
  // A form's call was cancelled from here. Any other ending is the page's own.
  if (code !== 'cancelled') return reply;
  if (refusal.kind !== 'obstacle' && refusal.answer === 'no') return DECLINED;
  const next = refusal.kind === 'obstacle' ? `${refusal.message} --headed lets them.` : consent.advice;
  return failure('needs_person', `Only the person can submit this form, so it was not sent. ${next}`);
}

/** After a few refusals, Menupan declines without a dialog. With nobody to ask, the cause is still the same. */
function withAdvice(reply: ToolResult, attendant: Attendant, consent: ConsentPolicy): ToolResult {
  const isPause = !attendant.canAsk && !reply.ok && reply.error.message.includes('will not be asked');
  return isPause ? asUnasked(reply, consent) : reply;
}

/** The page takes a press of Decline for the person's, and says so. This says that there was no person. */
function asUnasked(reply: ToolResult, { advice }: ConsentPolicy): ToolResult {
  if (reply.ok || reply.error.code !== 'declined') return reply;
  const ran = reply.error.message.includes('Nothing ran')
    ? 'Nothing ran.'
    : 'Its steps before the question may have run.';
  return failure('declined', `The tool asks for consent, and nobody could be asked. ${ran} ${advice}`);
}
