import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { accepts, extractEach } from '../../../support/typed-project.js';

const { files, cases } = JSON.parse(readFileSync(new URL('cases/signatures.json', import.meta.url), 'utf8'));
const found = await extractEach(
  cases.map(({ source }) => source),
  { ...files, 'tsconfig.json': { compilerOptions: { paths: { '@lib/*': ['./src/lib/*'] } } } },
);

for (const [index, expected] of cases.entries()) {
  const { tools, problems } = found[index];
  test(`the signature "${expected.id}" ${expected.buildFails ? 'fails the build' : 'gets the right schemas'}`, () => {
    if (expected.buildFails) {
      assert.deepEqual(tools, []);
      assert.equal(problems[0].severity, 'error');
      return;
    }
    assert.deepEqual(problems, []);
    const [{ inputSchema, outputSchema }] = tools;
    const text = JSON.stringify(inputSchema);
    for (const input of expected.accepts) assert.ok(accepts(inputSchema, input), text);
    for (const input of expected.rejects) assert.ok(!accepts(inputSchema, input), text);
    for (const part of expected.schemaContains ?? []) assert.ok(text.includes(part), text);
    for (const result of expected.results ?? []) assert.ok(accepts(outputSchema, { ok: true, result }));
    for (const result of expected.notResults ?? []) assert.ok(!accepts(outputSchema, { ok: true, result }));
  });
}
