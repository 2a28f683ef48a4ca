import assert from 'node:assert/strict';
import { test } from 'node:test';
import webmcp from 'menupan/vite';

test('wrong options are all named, each with what to write instead', () => {
  assert.throws(
    () =>
      webmcp({
        usecase: 'src/**',
        polyfill: 'yes',
        include: /src/,
        manifest: { title: 'x' },
        checks: { vague: false },
      }),
    ({ message }) => {
      assert.match(message, /no option "usecase"\. Use one of: include, exclude, usecases,/);
      assert.match(message, /"polyfill" is "yes"\. Make it true or false/);
      assert.match(message, /"include" is RegExp\. Make it a glob/);
      assert.match(message, /no option "manifest\.title"\. Use one of: name, description/);
      assert.match(message, /no option "checks\.vague"\. Use one of: vague-name,/);
      return true;
    },
  );
  assert.throws(() => webmcp({ checks: ['vague-name'] }), /"checks" is Array\. Make it an object such as/);
  assert.throws(() => webmcp('src'), /Its argument is "src"\. Make it an object/);
});
