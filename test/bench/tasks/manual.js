// Questions about Django's manual. Both sides start on its search page.
import assert from 'node:assert/strict';
import { startManual } from '../../apps/manual.js';
import { pick } from './agent.js';
import { look, refOf, enter } from './steps.js';

/**
 * Looks `term` up on the page titled `title`, to which Sphinx's own search links as `label`.
 * Each side stops as soon as a reply has the answer.
 */
const question = (name, term, title, label, answer) => ({
  name,
  path: '/search.html',
  async menupan(agent) {
    const found = await agent.call('search_site', { query: term });
    if (answer.test(found)) return found;
    return agent.call('read_page', { url: pick(found, new RegExp(`"title":"${title}","url":"(.*?)"`)) });
  },
  async peer(agent) {
    await enter(agent, 'textbox "Search"', term);
    const link = `link "${label}"`;
    let results = await look(agent, link);
    // Sphinx adds its results one by one, by script.
    if (!results.includes('[ref=')) {
      await agent.call('browser_wait_for', { text: label });
      results = await look(agent, link);
    }
    await agent.call('browser_click', { target: refOf(results, link) });
    const heading = await agent.call('browser_find', { regex: `heading "${term}\\b`, maxResults: 1 });
    return agent.call('browser_snapshot', {
      target: pick(heading, /\[ref=(\w+)]:\n(?:\s+\.\.\.\n)?\s+- '?heading/),
    });
  },
  check: (reply) => assert.match(reply, answer),
});

export const manual = {
  start: startManual,
  tasks: [
    question("A setting's default", 'SESSION_COOKIE_AGE', 'Settings', 'Settings', /1209600/),
    question(
      "A method's limit on SQLite",
      'bulk_create',
      'QuerySet API reference',
      'django.db.models.query.QuerySet.bulk_create',
      /at most 999 variables/,
    ),
    question(
      "A filter's example",
      'truncatechars',
      'Built-in template tags and filters',
      'truncatechars',
      /Joel i…/,
    ),
  ],
};
