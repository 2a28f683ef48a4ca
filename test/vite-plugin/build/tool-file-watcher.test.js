import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as delay } from 'node:timers/promises';
import { eventually, names, page, project, tool } from '../../support/vite-project.js';

const sizeType = (second) => `export type Size = 'S' | '${second}';`;

const FILES = {
  'index.html': page('/zone.ts'),
  'size.ts': sizeType('M'),
  'chest.ts': `import type { Size } from './size';${tool('chestMeasure').replace('()', '(size: Size)')}`,
  'zone.ts':
    "import * as v from 'valibot'; const Zone = v.string(); export type Zone = v.InferOutput<typeof Zone>;",
};

test('a watched build follows the files that declare and type its tools', async (t) => {
  const site = project(t, FILES, { packages: ['valibot'] });
  let builds = 0;
  const saveDuringFirstBuild = {
    name: 'save-during-first-build',
    buildEnd: {
      order: 'post',
      sequential: true,
      async handler() {
        if (builds++) return;
        site.write({ 'size.ts': sizeType('EARLY') });
        // The build goes on for a moment, so the system reports the edit before the bundler is watching.
        await delay(30);
      },
    },
  };
  const built = await site.build({}, { build: { watch: {} }, plugins: [saveDuringFirstBuild] });
  const hasSize = (second) =>
    eventually(() => {
      assert.deepEqual(built.manifest().tools[0].inputSchema.properties.size.enum, ['S', second]);
      assert.match(built.scripts(), new RegExp(second));
    });

  await t.test('an edit during the first build is not lost', () => hasSize('EARLY'));

  await t.test('an edit reaches the build through a type that only the compiler reads', () => {
    site.write({ 'size.ts': sizeType('XXL') });
    return hasSize('XXL');
  });

  await t.test('a new tool file is found, with the schema that it takes from an old file', () => {
    site.write({
      'src/new/fee.ts': `import type { Zone } from '../../zone';${tool('deliveryFee').replace('()', '(zone: Zone)')}`,
    });
    return eventually(() => {
      assert.deepEqual(names(built.manifest().tools), ['chest_measure', 'delivery_fee']);
      assert.match(built.scripts(), /delivery_fee/);
    });
  });
});
