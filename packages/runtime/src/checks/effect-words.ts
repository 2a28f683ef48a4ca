// `effects.ts` uses these word lists to guess what a tool does.
import { wordSet } from './words.js';

export type Effect = 'pays' | 'sends' | 'deletes' | 'writes' | 'reads';

export const VERBS: [Effect, Set<string>][] = [
  [
    'pays',
    wordSet(
      'pay buy purchase checkout charge donate transfer withdraw refund book reserve order bid sell wire',
    ),
  ],
  ['sends', wordSet('send resend email publish post tweet reply invite')],
  ['deletes', wordSet('delete destroy purge wipe revoke terminate deactivate')],
  [
    'writes',
    wordSet(`add create update set edit change save store write submit remove erase clear cancel rename upload
      insert modify subscribe unsubscribe register place mark assign archive reset empty move reschedule redeem renew
      rate vote join follow toggle`),
  ],
  [
    'reads',
    wordSet(`get list search find lookup look view read show check fetch retrieve count describe preview estimate
      calculate compute compare track validate browse filter sort open go navigate prepare draft fill tell
      explain is has can whether how what when where which who`),
  ],
];

/** Verbs that are as often nouns: book_details, order_total, post_comments. */
export const ALSO_NOUNS: Set<string> = wordSet(`
  pay book order purchase checkout charge transfer refund bid email post reply invite tweet reserve
  place mark archive change register set update store cancel wire rate vote
`);

/** These words show that one of `ALSO_NOUNS` before them is a noun, as in "order history". */
export const INFORMATION: Set<string> = wordSet(`
  status history detail details info information summary total totals number id date policy rules fees rates
  options methods settings preferences address reviews comments recommendations titles catalog catalogue
  list search lookup page link count tracking hours locator template templates limits stations price preview schedule
  of and or
`);

export const DETERMINERS: Set<string> = wordSet('a an the one this your my all every money funds');

/** Phrases in which a harmless verb has a serious effect, such as "place an order". */
export const PHRASES: [Effect, RegExp][] = [
  [
    'pays',
    /^(?:place|submit|confirm|complete|finali[sz]e|make|process|create)s? (?:(?!draft)\w+ ){0,2}(?:order|payment|purchase|checkout|booking|reservation|donation|transfer|bid)(?: (?:for|and|with|to|at|on|in|from)\b|$)|^moves? (?:money|funds)\b|\band charges? the\b/,
  ],
  [
    'pays',
    /^(?:book|reserve) (?:table|seat|room|flight|hotel|ticket|slot|appointment|car|ride|tour)\b|^(?:initiate|request|submit|issue|make|create)s? (?:(?!draft)\w+ ){0,2}(?:booking|reservation|refund|payment|transfer)(?: request)?(?: (?:for|and|with|to|at|on|in|from)\b|$)/,
  ],
  [
    'sends',
    /^(?:initiate|start|request|submit|file|create)s? (?:(?!draft)\w+ ){0,2}(?:return|claim|dispute)(?: request| process)?(?: (?:for|and|with|of|on)\b|$)/,
  ],
  [
    'deletes',
    /^removes? (?:\w+ ){0,2}(?:file|document|record|post|comment)s?(?: by\b|$)|^(?:cancel|close|remove)s? (?:\w+ ){0,2}(?:account|order|booking|reservation|subscription|membership|appointment|user)(?: (?:for|and|by|from|that|with)\b|$)/,
  ],
];

export const IRREVERSIBLE: RegExp = /\b(?:permanently|irreversibl[ey]|for good|forever|cannot be undone)\b/;

/** Matches things like a cart or a filter. Deleting from one, or sending to one, is easy to undo. */
export const PASSING_STATE: RegExp =
  /\b(?:cart|basket|bag|wishlist|filters?|selection|favou?rites?|comparison|canvas|clipboard|game|grid|archive)\b|장바구니|필터|찜|즐겨찾기|비교함/;

/** Matches the verb that ends a Korean sentence. No group captures anything for a bare noun, as in "주문 취소". */
const korean = (nouns: string, verbs = '(?!)'): RegExp =>
  new RegExp(
    `(?:${nouns})(?:[을를]? ?(?:진행|완료|확정|처리|실행|요청|접수))?[을를]? ?(합니다|한다|해요|하기|함$|하고|해 ?줍니다|하는 (?:도구|기능)|할 수 있|$)|(${verbs})`,
  );

export const KOREAN: [Effect, RegExp][] = [
  [
    'reads',
    /((?:조회|검색|확인|안내|반환|계산|비교|표시|찾|보여|알려|돌려)\S*(?: 줍니다| 준다| 줘요)?|봅니다|엽니다)$/,
  ],
  ['pays', korean('결제|구매|구입|주문|송금|이체|예약|예매|환불|기부|충전')],
  ['sends', korean('전송|발송|게시|발행', '보냅니다|보낸다|보내요|보내기')],
  ['deletes', korean('삭제|탈퇴|해지|(?:주문|예약|예매|구독|결제)[을를]? ?취소', '지웁니다|지운다|지우기')],
  ['writes', korean('추가|등록|수정|변경|저장|제출|신청|취소', '담습니다|담는다|담기|바꿉니다|바꾼다')],
];
