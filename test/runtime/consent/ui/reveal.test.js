import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { humanize } from '../../../../dist/runtime/src/consent/ui/locale.js';
import { reveal } from '../../../../dist/runtime/src/consent/ui/reveal.js';

test('honest writing is left as it is', () => {
  const scotland = '🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}';
  const texts = [
    '👨‍👩‍👧‍👦',
    '👩🏽‍❤️‍💋‍👨🏿',
    '🏳️‍🌈',
    '❤️',
    '1️⃣',
    '🇰🇷',
    scotland,
    'می\u200cخواهم',
    'ශ්\u200dරී',
    'क्\u200cष',
    'Tiếng Việt'.normalize('NFD'),
    'שָׁלוֹם',
    '서울 중구',
  ];
  for (const text of texts) assert.equal(reveal(text), text);
});

test('what draws nothing, reorders text or pushes it away is spelled out', () => {
  const cases = {
    'a\u202eb\u2066': 'a⟨U+202E⟩b⟨U+2066⟩',
    'pay\u200dpal\u200c\u00ad': 'pay⟨U+200D⟩pal⟨U+200C⟩⟨U+00AD⟩',
    '\u3164\u2800\u0000\ud800': '⟨U+3164⟩⟨U+2800⟩⟨U+0000⟩⟨U+D800⟩',
    '😀\u{e0041}\ufe01': '😀⟨U+E0041⟩⟨U+FE01⟩',
    'می\u200c\u200cخ': 'می⟨U+200C⟩⟨U+200C⟩خ',
    'a\r\nb\tc': 'a↵\nb⇥c',
    [`a${'\n'.repeat(200)}b`]: 'a⟨↵×200⟩\nb',
    [`a${' \u3000'.repeat(50)}b`]: 'a⟨␣×100⟩b',
    [`a${'\u0301'.repeat(90)}`]: 'a⟨◌×90⟩',
    ' a  ': '␣a␣␣',
  };
  for (const [text, shown] of Object.entries(cases)) assert.equal(reveal(text), shown);
});

test('no bidi control or control character survives, whatever surrounds it', () => {
  const unit = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 1 }),
    fc.constantFrom(...'\u202e\u200f\u061c\u200d\ufe0f\n 😀🏴م'),
  );
  fc.assert(
    fc.property(fc.string({ unit }), (text) => !/\p{Bidi_Control}|[^\P{Cc}\n]/u.test(reveal(text))),
    { seed: 1, numRuns: 2000 },
  );
});

test('names become labels', () => {
  const names = ['seatClass', 'zip_code', 'user[email]', 'imageURL', '이름', '_'];
  assert.deepEqual(names.map(humanize), ['Seat class', 'Zip code', 'User email', 'Image URL', '이름', '_']);
});
