// Steps that the tasks share.
import { pick } from './agent.js';

const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** The address of the link with this label, in a reply of Menupan's. */
export const linkTo = (reply, label) => pick(reply, new RegExp(`\\[${escaped(label)}]\\((.*?)\\)`));

/** The peer's reference to the first element whose line begins so, such as `button "Save"`. */
export const refOf = (reply, line) => pick(reply, new RegExp(`- '?${escaped(line)}.*?\\[ref=(\\w+)]`));

/** The peer's leanest look at a page: the first match of each line, and nothing else. */
export const look = (agent, ...lines) =>
  agent.call('browser_find', { regex: lines.map(escaped).join('|'), maxResults: lines.length });

export async function click(agent, line) {
  await agent.call('browser_click', { target: refOf(await look(agent, line), line) });
}

/** Types into a field and presses Enter, which saves the peer a click. */
export async function enter(agent, line, text) {
  await agent.call('browser_type', { target: refOf(await look(agent, line), line), text, submit: true });
}
