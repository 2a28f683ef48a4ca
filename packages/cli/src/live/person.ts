// The person at the command line, who gives their one answer to whatever the page asks.
import type { JSHandle, Page } from 'playwright-core';
import type { ToolResult } from '../../../runtime/src/types.js';
import type { Agent } from '../testing/index.js';
import { failure } from '../testing/replies.js';
import type { Visit } from './visit.js';

// A form that the browser or Menupan has filled in, and left for the person.
const WAITING_FORM = 'form:tool-form-active:not([toolautosubmit])';
const FILLED_FORM = 'form[data-webmcp-filled]';

/** Runs in the page. Submits the form as the person would, or says why not. */
function submit(form: HTMLFormElement): string | undefined {
  const root = Node.prototype.getRootNode.call(form) as Document;
  const buttons = [...root.querySelectorAll<HTMLButtonElement>('button:enabled, input:enabled')].filter(
    (button) => button.form === form && /^(submit|image)$/.test(button.type),
  );
  // Menupan marks the button that the agent chose, and the browser gives its choice the focus.
  const chosen =
    buttons.find((it) => it.matches('[data-webmcp-submitter]')) ??
    buttons.find((it) => it === root.activeElement);
  const button = buttons.length > 1 ? chosen : buttons[0];
  if (buttons.length > 1 && !button)
    return 'It has several submit buttons, and which to press is theirs to say.';
  const { checkValidity, hasAttribute, requestSubmit } = HTMLFormElement.prototype;
  if (!hasAttribute.call(form, 'novalidate') && !checkValidity.call(form))
    return 'It has a field that only they can fill.';
  if (button) button.click();
  else requestSubmit.call(form);
  return undefined;
}

/** Resolves only if a form waits and cannot be submitted from here. */
async function attendForm(page: Page, yes: boolean): Promise<ToolResult> {
  const form = await Promise.race([
    page.waitForSelector(FILLED_FORM, { state: 'attached' }),
    page.waitForFunction((selector) => document.querySelector(selector), WAITING_FORM, { polling: 50 }),
  ]);
  const obstacle = yes
    ? await (form as JSHandle<HTMLFormElement>).evaluate(submit)
    : 'Add --yes to submit it.';
  return obstacle
    ? failure('needs_person', `The form was filled in, and waits for the person. ${obstacle}`)
    : never;
}

const never = new Promise<never>(() => {});

async function answerDialogs(agent: Agent, yes: boolean): Promise<never> {
  for (;;) await (yes ? agent.accept() : agent.decline());
}

export async function callAsPerson(
  { page, agent }: Visit,
  name: string,
  input: object,
  yes: boolean,
): Promise<ToolResult> {
  let refused: string | undefined;
  page.on('dialog', (dialog) => {
    if (!yes && dialog.type() === 'confirm') refused = dialog.message();
    // Nobody is here to type into a prompt.
    (yes && dialog.type() !== 'prompt' ? dialog.accept() : dialog.dismiss()).catch(() => {});
  });
  // These two end with an error when the page goes, which the call reports by itself.
  const person = [answerDialogs(agent, yes), attendForm(page, yes)].map((part) => part.catch(() => never));
  const reply = await Promise.race([agent.call(name, input), ...person]);
  // Told no, a page's own tool returns or throws as it likes.
  if (refused === undefined || (!reply.ok && !['failed', 'unconfirmed'].includes(reply.error.code)))
    return reply;
  return failure(
    'declined',
    `The page asked "${refused}", and was told no. Add --yes to consent.`,
    reply.ok ? reply.result : (reply.error.details ?? reply.error.message),
  );
}
