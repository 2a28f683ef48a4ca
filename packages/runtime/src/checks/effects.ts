// What a tool seems to do, judged by the verb of its name and of its description's first sentence.
import type { Subject } from './subject.js';
import { wordSet, wordsOf } from './words.js';

export type Effect = 'pays' | 'sends' | 'deletes' | 'writes' | 'reads';

const VERBS: [Effect, Set<string>][] = [
  [
    'pays',
    wordSet(
      'pay buy purchase checkout charge donate transfer withdraw refund book reserve order reorder bid sell',
    ),
  ],
  ['sends', wordSet('send resend email publish post tweet reply invite')],
  ['deletes', wordSet('delete erase destroy purge wipe revoke terminate deactivate')],
  [
    'writes',
    wordSet(`add create update set edit change save submit remove clear cancel rename upload insert modify
      subscribe unsubscribe register place mark assign archive reset empty move reschedule redeem renew`),
  ],
  [
    'reads',
    wordSet(`get list search find lookup look view read show check fetch count describe preview estimate quote
      calculate compute compare track validate browse filter sort open go navigate start begin prepare draft
      fill return tell explain is has can status history details info summary`),
  ],
];

/** Verbs that are as often nouns: book_details, order_total, post_comments. They need the description to agree. */
const ALSO_NOUNS = wordSet(`
  book order reorder purchase checkout charge transfer refund bid email post reply invite tweet reserve
  place mark archive change register set update
`);

/** Mild verbs that are grave with certain objects. */
const PHRASES: [Effect, RegExp][] = [
  [
    'pays',
    /^(?:place|submit|confirm|complete|finali[sz]e|make|process|create)s? (?:\w+ ){0,2}(?:order|payment|purchase|checkout|booking|reservation|donation|transfer|bid)(?: (?:for|and|with|to|at|on|in|of|from)\b|$)/,
  ],
  [
    'deletes',
    /^(?:cancel|close|remove)s? (?:\w+ ){0,2}(?:account|order|booking|reservation|subscription|membership|appointment|user|member|file)(?: (?:for|and|by|from|that|with)\b|$)/,
  ],
];

const ENDING = '(?:[을를] ?(?:진행|완료|확정|처리|실행)?)? ?(?:합니다|한다|해요|하기|함|하고|해 ?줍니다|$)';
const KOREAN: [Effect, RegExp][] = [
  ['pays', new RegExp(`(?:결제|구매|구입|주문|송금|이체|예약|예매|환불|기부|충전)${ENDING}`)],
  ['sends', new RegExp(`(?:전송|발송|게시|발행)${ENDING}|보냅니다|보낸다|보내요|보내기`)],
  [
    'deletes',
    new RegExp(
      `(?:삭제|탈퇴|해지|(?:주문|예약|예매|구독|결제)[을를]? ?취소)${ENDING}|지웁니다|지운다|지우기`,
    ),
  ],
  [
    'writes',
    new RegExp(
      `(?:추가|등록|수정|변경|저장|제출|생성|신청|취소)${ENDING}|담습니다|담는다|담기|바꿉니다|바꾼다`,
    ),
  ],
];

/** Taking something out of these, or sending it there, is undone in a moment. */
const PASSING_STATE =
  /\b(?:cart|basket|bag|wishlist|filters?|selection|favou?rites?|comparison|coupon|canvas|clipboard)\b|장바구니|필터|찜|즐겨찾기|비교함/;

const FIRST_SENTENCE = /^.*?(?=[.!?。]\s|[.!?。]?$)/s;
const ADVERBS = /^(?:(?:this tool|use this(?: tool)? to|\w{4,}ly) )+/;

function effectOfVerb(word = ''): Effect | undefined {
  const forms = [word, word.replace(/s$/, ''), word.replace(/es$/, '')];
  return VERBS.find(([, verbs]) => forms.some((form) => verbs.has(form)))?.[0];
}

const matching = (patterns: [Effect, RegExp][], text: string): Effect | undefined =>
  patterns.find(([, pattern]) => pattern.test(text))?.[0];

function effectOfSentence(sentence: string): Effect | undefined {
  if (/[가-힣]/.test(sentence)) return matching(KOREAN, sentence);
  const [verb = '', next = ''] = sentence.split(' ', 2);
  // "Order a pizza" is an action; "Order history of the visitor" is a thing.
  const isVerb =
    !ALSO_NOUNS.has(verb.replace(/s$/, '')) ||
    /^(?:an?|the|one|this|your|my|all|every|money|funds)$/.test(next);
  if (/^(?:re)?orders? .*\b(?:by|list|rows|results|tasks|columns)\b/.test(sentence)) return undefined;
  return matching(PHRASES, sentence) ?? (isVerb ? effectOfVerb(verb) : undefined);
}

export function effectOf({ tool, nameWords }: Subject): Effect | undefined {
  const firstSentence = FIRST_SENTENCE.exec(tool.description.trim())![0];
  const sentence = wordsOf(firstSentence).join(' ').replace(ADVERBS, '');
  const name = nameWords.join(' ');
  const described = effectOfSentence(sentence);
  // The verb comes first (delete_note), or after a namespace (notes.delete, shop_delete_note).
  const verb = nameWords.find((word) => !ALSO_NOUNS.has(word) && !word.endsWith('s') && effectOfVerb(word));
  const named = matching(PHRASES, name) ?? effectOfVerb(verb);
  const leading = described === 'reads' || nameWords.length > 2 ? undefined : effectOfVerb(nameWords[0]);

  let effect = named === 'writes' && described && described !== 'reads' ? described : (named ?? described);
  if (!effect && !tool.annotations?.readOnlyHint) effect = leading;
  // "checkout: Open the checkout page" and "send_draft: Fill in the message" leave the deed to the person.
  if (/^(?:open|go|navigate|fill|prepare|draft|preview)(?:e?s)? /.test(sentence)) return 'reads';
  if ((effect === 'deletes' || effect === 'sends') && PASSING_STATE.test(`${name} ${sentence}`))
    return 'writes';
  return effect;
}
