import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { mcpFor } from '../support/mcp-client.js';
import { folderWith } from '../support/cli.js';
import { newContext } from '../support/hosts.js';
import { startDjango } from './django.js';

const django = await startDjango();
after(django.close);

/** `menupan mcp` on an order's page, with the storage state of a person who has signed in. */
async function onOrder(t, id) {
  const context = await newContext(t, 'native');
  await django.signIn(await context.newPage());
  const path = join(folderWith(t), 'state.json');
  await context.storageState({ path });
  return mcpFor(t, [`${django.url}/admin/shop/order/${id}/change/`, '--storage-state', path], {
    canAsk: true,
  });
}

test('an MCP client edits a record in the signed-in admin', async (t) => {
  const mcp = await onOrder(t, 1);
  const row = () => django.sql('select reference, note from shop_order where id = 1');
  assert.deepEqual(await mcp.names(), ['save_record', 'set_note', 'start_deleting']);

  const refused = await mcp.call('save_record', { reference: 'A-2', submit: 'Save' });
  assert.deepEqual(
    [refused.isError, refused.error.issues[0].path, row()],
    [true, 'reference', [['A-1', '']]],
  );

  const saved = await mcp.call('save_record', { reference: 'B-1', note: '깨지기 쉬움', submit: 'Save' });
  assert.match(saved.result.text, /was changed successfully/);
  assert.match(saved.news, /^Now on \/admin\/shop\/order\/\nNew tools: search_records/);
  assert.deepEqual(row(), [['B-1', '깨지기 쉬움']]);
  assert.match((await mcp.call('search_records', { q: 'B-1' })).result.text, /1 order/);
});

test('a record is deleted only once the person accepts', async (t) => {
  const mcp = await onOrder(t, 3);
  const count = () => django.sql('select count(*) from shop_order where id = 3')[0][0];
  await mcp.call('start_deleting');
  assert.deepEqual(
    [(await mcp.callAnswering('decline', 'confirm_deleting')).error.code, count()],
    ['declined', 1],
  );
  assert.match(mcp.questions[0], /Delete this order for good/);
  assert.match(
    (await mcp.callAnswering('accept', 'confirm_deleting')).result.text,
    /was deleted successfully/,
  );
  assert.equal(count(), 0);
});
