import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sameText } from '../../../dist/elements/src/markup/same-text.js';

test('formatting that cannot change the meaning is the same text', () => {
  for (const pair of [
    ['2025550143', '(202) 555-0143'],
    ['20', '20.00'],
    ['20', '20,00 €'],
    ['1234.5', '$1,234.50'],
    ['1234567', '1.234.567'],
    ['1234.5', '1.234,50'],
    ['-5', '- 5'],
    ['a\nb', 'a\r\nb'],
    ['Hello', '{"ops":[{"insert":"Hello\\n"}]}'],
  ])
    assert.equal(sameText(...pair), true, pair.join(' and '));
});

test('a moved separator, a lost sign or any other letter is not', () => {
  for (const pair of [
    ['12.50', '1.250'],
    ['1250', '1.250'],
    ['1250', '1,250'],
    ['20', '20.000'],
    ['1.5', '15'],
    ['-5', '5'],
    ['007', '7'],
    ['abc', 'ABC'],
    ['-', ''],
    ['', '(___)'],
  ])
    assert.equal(sameText(...pair), false, pair.join(' and '));
});
