// A visitor's and an editor's work on WordPress.
import assert from 'node:assert/strict';
import { startWordPress } from '../../apps/wordpress.js';
import { pick } from './agent.js';
import { click, enter, linkTo, look, refOf } from './steps.js';

const COMMENT = { comment: 'Does this work in an electric kiln?', author: 'Mina', email: 'mina@example.com' };
const DROP_COMMENT = "delete from wp_comments where comment_author = 'Mina'";
const BODY = 'Fire slowly, and let the kiln cool overnight.';

const findPost = async (agent, search) => pick(await agent.call('search_posts', { search }), /"url":"(.*?)"/);

async function peerOpensPost(agent, subject) {
  await enter(agent, 'searchbox', subject);
  await click(agent, `link "Notes on ${subject}"`);
}

export const wordpress = {
  start: startWordPress,
  tasks: [
    {
      name: 'Find a fact in a post',
      path: '/',
      menupan: async (agent) =>
        agent.call('read_page', { url: await findPost(agent, 'Wedging'), find: 'hours' }),
      async peer(agent) {
        await peerOpensPost(agent, 'Wedging');
        return look(agent, 'hours');
      },
      check: (reply) => assert.match(reply, /Allow 5 hours/),
    },
    {
      name: 'Comment on a post',
      path: '/',
      reset: ({ sql }) => sql(DROP_COMMENT),
      async menupan(agent) {
        await agent.call('open_page', { url: await findPost(agent, 'Centring') });
        return agent.call('add_comment', COMMENT);
      },
      async peer(agent) {
        await peerOpensPost(agent, 'Centring');
        const lines = { comment: 'textbox "Comment', author: 'textbox "Name', email: 'textbox "Email' };
        const form = await look(agent, ...Object.values(lines), 'button "Post Comment"');
        const field = ([name, line]) => ({
          name,
          type: 'textbox',
          target: refOf(form, line),
          value: COMMENT[name],
        });
        await agent.call('browser_fill_form', { fields: Object.entries(lines).map(field) });
        await agent.call('browser_click', { target: refOf(form, 'button "Post Comment"') });
        return look(agent, 'electric kiln');
      },
      check(reply, { sql }) {
        assert.match(reply, /electric kiln/);
        const stored = sql(
          "select comment_post_ID, comment_content from wp_comments where comment_author = 'Mina'",
        );
        assert.deepEqual(stored, [['102', COMMENT.comment]]);
      },
    },
    {
      name: "Replace a post's body",
      path: '/wp-admin/edit.php',
      signedIn: true,
      reset: ({ sql }) => sql("update wp_posts set post_content = 'To be written.' where ID = 108"),
      async menupan(agent) {
        await agent.call('open_page', {
          url: linkTo(await agent.call('read_page', { find: 'Raku' }), 'Notes on Raku'),
        });
        return agent.call('save_post', { content: BODY });
      },
      async peer(agent) {
        await click(agent, 'link "“Notes on Raku” (Edit)"');
        const form = await look(agent, 'To be written.', 'button "Update"');
        await agent.call('browser_type', {
          target: refOf(form, 'paragraph'),
          text: BODY,
        });
        await agent.call('browser_click', { target: refOf(form, 'button "Update"') });
        return look(agent, 'Post updated');
      },
      check(reply, { sql }) {
        assert.match(reply, /Post updated/);
        assert.deepEqual(sql('select post_content from wp_posts where ID = 108'), [[BODY]]);
      },
    },
    {
      name: 'Approve a comment',
      path: '/wp-admin/edit-comments.php',
      signedIn: true,
      reset: ({ sql }) =>
        sql(`${DROP_COMMENT}; update wp_comments set comment_approved = '0' where comment_ID > 1`),
      async menupan(agent) {
        const id = pick(await agent.list(), /\\"(\d+)\\" = [^;]*Chul/);
        return agent.call('moderate_comments', { delete_comments: [id], action: 'approve' });
      },
      async peer(agent) {
        const row = await look(agent, 'advice on Bisque');
        // The link comes into view only while the pointer is on its row.
        await agent.call('browser_hover', { target: refOf(row, 'paragraph') });
        await agent.call('browser_click', { target: refOf(row, 'button "Approve this comment"') });
        return agent.call('browser_wait_for', { text: '3 Comments in moderation' });
      },
      check(_reply, { sql }) {
        assert.deepEqual(
          sql("select comment_author from wp_comments where comment_ID > 1 and comment_approved = '1'"),
          [['Chul']],
        );
      },
    },
  ],
};
