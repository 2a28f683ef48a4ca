// The markup of docs/recipes.md, on the real software.
import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { agentFor, newContext, open } from '../support/hosts.js';
import { startDjangoRecipe } from './django-recipe.js';
import { startManual } from './manual.js';
import { startWordPress } from './wordpress.js';

const linkTo = ({ result }, label) => result.text.split(`[${label}](`)[1].split(')')[0];

/** Starts a site for the tests of one group. */
function running(start) {
  const site = {};
  before(async () => void Object.assign(site, await start()));
  after(() => site.close());
  return site;
}

async function signedIn(t, site, path) {
  const page = await (await newContext(t, 'native')).newPage();
  const agent = await agentFor(page, 'native');
  await site.signIn(page, path);
  return { page, agent };
}

/** Calls a form's tool, and presses `button` as the person would once the form is filled in. */
async function callAndSubmit({ agent, page }, name, input, button) {
  const reply = agent.call(name, input);
  await Promise.race([reply, page.click(`${button}[data-webmcp-submitter]`)]);
  return reply;
}

describe('a static manual', () => {
  const manual = running(startManual);

  test('a search leads to one setting of a page of 120,000 characters', async (t) => {
    const { agent } = await open(t, 'native', manual.url);
    const [{ url }] = (await agent.call('search_site', { query: 'session cookie age' })).result.results;
    const text = 'Default: 1209600 (2 weeks, in seconds)\nThe age of session cookies, in seconds.';
    assert.equal((await agent.call('read_page', { url })).result.text, `### SESSION_COOKIE_AGE\n${text}`);
    const { result } = await agent.call('read_page', {
      url: '/ref/settings.html',
      find: 'SESSION_COOKIE_AGE',
    });
    assert.equal(result.text, `## [SESSION_COOKIE_AGE](${url})\n${text}`);
  });
});

describe("Django's admin", () => {
  const django = running(startDjangoRecipe);

  test('an agent finds an order from the home page and fills it in, and the person saves it', async (t) => {
    const person = await signedIn(t, django, '/admin/');
    const { agent } = person;
    await agent.call('open_page', { url: linkTo(await agent.call('read_page'), 'Orders') });
    await agent.call('open_page', { url: linkTo(await agent.call('search_records', { q: '한빛' }), 'A-4') });
    const reply = await callAndSubmit(person, 'save_record', { note: 'Ring twice' }, '[name=_save]');
    assert.match(reply.result?.text ?? JSON.stringify(reply), /was changed successfully/);
    assert.deepEqual(django.sql("select id, note from shop_order where note != ''"), [[4, 'Ring twice']]);
  });

  test('an agent can neither sign the person out nor reach a deletion', async (t) => {
    const { agent } = await signedIn(t, django, '/admin/');
    for (const url of ['/admin/logout/', '/admin/shop/order/1/delete/'])
      assert.equal((await agent.call('read_page', { url })).error.code, 'invalid_input');
    assert.match(
      (await agent.call('read_page', { url: '/admin/shop/customer/' })).result.text,
      /Green Hill Farm/,
    );
  });
});

describe('WordPress', () => {
  const wordpress = running(startWordPress);

  test("a visitor's agent finds a post and comments on it", async (t) => {
    const person = await open(t, 'native', wordpress.url);
    const [{ url }] = (await person.agent.call('search_posts', { search: 'celadon' })).result;
    assert.match((await person.agent.call('read_page', { url, find: 'hours' })).result.text, /Allow 7 hours/);
    await person.agent.call('open_page', { url });
    const input = { comment: '청자 색이 곱네요.', author: 'Mina', email: 'mina@example.com' };
    const reply = await callAndSubmit(person, 'add_comment', input, '#submit');
    assert.match(reply.result?.text ?? JSON.stringify(reply), /awaiting moderation.*청자 색이/s);
    const stored = wordpress.sql(
      "select comment_post_ID, comment_content from wp_comments where comment_author = 'Mina'",
    );
    assert.deepEqual(stored, [['103', input.comment]]);
  });

  for (const [id, status, button] of [
    [105, 'publish', '#publish'],
    [106, 'draft', '#save-post'],
  ]) {
    test(`an agent reads and edits a post's body in the classic editor, and its status stays "${status}"`, async (t) => {
      wordpress.sql(`update wp_posts set post_status = '${status}' where ID = ${id}`);
      const person = await signedIn(t, wordpress, `/wp-admin/post.php?post=${id}&action=edit`);
      await person.page.frameLocator('#content_ifr').getByText('Allow').waitFor();
      assert.match((await person.agent.call('read_page', { find: 'hours' })).result.text, /Allow \d+ hours/);
      const content = 'Pull handles from <strong>soft</strong> clay.';
      const reply = await callAndSubmit(person, 'save_post', { content: `<p>${content}</p>` }, button);
      assert.match(reply.result?.text ?? JSON.stringify(reply), /updated/);
      assert.deepEqual(wordpress.sql(`select post_content, post_status from wp_posts where ID = ${id}`), [
        [content, status],
      ]);
    });
  }

  test('an agent approves one comment, which it knows by its row', async (t) => {
    const person = await signedIn(t, wordpress, '/wp-admin/edit-comments.php');
    const { inputSchema } = (await person.agent.tools()).find(({ name }) => name === 'moderate_comments');
    const [, id] = /"(\d+)" = [^;]*Chul/.exec(inputSchema.properties.delete_comments.description);
    const reply = await callAndSubmit(
      person,
      'moderate_comments',
      { delete_comments: [id], action: 'approve' },
      '#doaction',
    );
    assert.match(reply.result?.text ?? JSON.stringify(reply), /1 comment approved/);
    const approved = wordpress.sql(
      "select comment_author from wp_comments where comment_ID > 1 and comment_approved = '1'",
    );
    assert.deepEqual(approved, [['Chul']]);
  });
});
