import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import fc from 'fast-check';
import { checkTools, RULE_CODES } from '../../../dist/runtime/src/checks/index.js';

const codes = (tools, options) => checkTools(tools, options).map(({ code }) => code);
const tool = (name, description, more) => ({ name, description, ...more });
const taking = (properties, more) => [
  tool('search_flights', 'Search flights by route and date.', {
    inputSchema: { type: 'object', properties, ...more },
  }),
];
const text = (description) => ({ type: 'string', description });
const many = (length, more) =>
  Array.from({ length }, (_, n) => tool(`read_shelf_${n}`, `Read the books on shelf ${n}.`, more?.(n)));

test('names and descriptions get the findings that they deserve, and no others', () => {
  const lines = readFileSync(new URL('cases/tool-wording.txt', import.meta.url), 'utf8').match(/^\w.*/gm);
  const wrong = lines.flatMap((line) => {
    const [head, description, due] = line.split('|').map((part) => part.trim());
    const [name, mark] = head.split(' ');
    const more = { annotations: { readOnlyHint: mark === 'ro' }, confirm: mark === 'asks' };
    const found = [description, description.normalize('NFD')].map((form) =>
      codes([tool(name, form, more)]).join(' '),
    );
    return found.every((each) => each === due) ? [] : [`${line} -> ${found[0]}`];
  });
  assert.deepEqual(wrong, []);
});

test('a finding has a code, a place and a fix, and a rule can be turned off', () => {
  const tools = [tool('search', 'Search for items', { place: 'a.ts:3:1' })];
  for (const finding of checkTools(tools)) {
    assert.ok(RULE_CODES.includes(finding.code) && finding.fix);
    assert.equal(finding.place, 'a.ts:3:1');
  }
  assert.deepEqual(codes(tools, { off: ['vague-name'] }), ['restates-name']);
});

test('a parameter needs a description, of its own or on what it is made of, and a type', () => {
  assert.deepEqual(codes(taking({ a: { type: 'string' } })), ['undescribed-parameter']);
  assert.deepEqual(codes(taking({ a: text('(user[email])') })), ['undescribed-parameter']);
  assert.deepEqual(codes(taking({ a: { description: 'Anything.' } })), ['untyped-parameter']);
  assert.deepEqual(codes(taking({ a: { type: 'object', properties: { b: text('City.') } } })), []);
  assert.deepEqual(codes(taking({ a: { $ref: '#/$defs/A' } }, { $defs: { A: text('City.') } })), []);
});

test('choices that are words need no description, and choices that are numbers are refused by a model API', () => {
  assert.deepEqual(codes(taking({ size: { type: 'string', enum: ['small', 'large'] } })), []);
  assert.deepEqual(codes(taking({ size: { type: 'string', enum: ['1', '2'] } })), ['undescribed-parameter']);
  assert.deepEqual(codes(taking({ size: { description: 'Size.', enum: [1, 2] } })), ['refused-schema']);
});

test('budgets count characters, whatever their size in bytes', () => {
  assert.deepEqual(codes(taking({ a: text(`City. Options: ${'"ICN" = Seoul; '.repeat(30)}`) })), []);
  assert.deepEqual(codes(taking({ a: text('가'.repeat(150)) })), []);
  assert.deepEqual(codes(taking({ a: text('가'.repeat(151)) })), ['long-parameter-description']);
  assert.deepEqual(codes([tool('view_cart', '가'.repeat(500).normalize('NFD'))]), []);
  assert.deepEqual(codes([tool('view_cart', '가'.repeat(501))]), ['long-description']);
});

test('a parameter that asks for a secret is told from one that only mentions it', () => {
  const secrets = {
    password: 'To sign in.',
    newPassword: 'At least 8 characters.',
    card_number: 'Sixteen digits.',
    cvv: 'On the back.',
    apiKey: 'From the dashboard.',
    pin: 'Your PIN.',
    code: 'One-time code from the SMS.',
    field_1: '비밀번호 (비밀번호)',
    number: '카드 번호',
    rrn: '주민등록번호 뒤 7자리',
  };
  const harmless = {
    email: 'Where to send the password reset link.',
    password_length: 'How many characters.',
    page_token: 'From the last reply.',
    pin: 'PIN code of the delivery address.',
    gift_card_number: 'Printed on the gift card.',
    key: 'Musical key.',
    last4: 'Last four digits of the card number.',
    address: '비밀번호 재설정 메일을 받을 주소',
    token: 'Ticker of the coin.',
    query: 'Words to look for, such as "reset password".',
    payment: 'Cash or credit card.',
    note: 'Never include a password.',
  };
  for (const [cases, due] of [
    [secrets, ['secret-parameter']],
    [harmless, []],
  ]) {
    for (const [name, description] of Object.entries(cases)) {
      assert.deepEqual(codes(taking({ [name]: text(description) })), due, name);
    }
  }
});

test('each schema that a model API refuses is found', () => {
  const refused = [
    taking({}, { anyOf: [{ required: ['a'] }, { required: ['b'] }] }),
    taking({}, { type: 'array', items: { type: 'string' } }),
    taking({ 'user[email]': text('Address.') }),
    taking({ a: { description: 'Tags.', anyOf: [{ type: 'array' }, { type: 'null' }] } }),
    taking({ a: { description: 'Kind.', const: 'x' } }),
  ];
  for (const tools of refused) assert.deepEqual(codes(tools), ['refused-schema']);
  assert.deepEqual(codes(taking({ const: text('A property of that name.') })), []);
});

test('tools are hard to tell apart when their names or descriptions mean the same', () => {
  const pair = (a, b, c, d, more) => codes([tool(a, b, { pages: ['/'] }), tool(c, d, more)]);
  const alike = [
    ['search_flights', 'Search flights by route.', 'findFlights', 'Flights between two airports.'],
    [
      'search_shop',
      'Search the product catalog by keyword.',
      'browse_goods',
      'Finds products in a catalog by keyword',
    ],
    [
      'search_shop',
      'Search the product catalog by keyword.',
      'browse_goods',
      'Quickly search the product catalog by keyword.',
    ],
    ['search_shop', '키워드로 상품을 검색합니다.', 'browse_goods', '키워드로 상품을 검색합니다'],
  ];
  const distinct = [
    ['search_flights', 'Search flights by date.', 'search_hotels', 'Search hotels by date.'],
    ['get_order', 'One order, by its number.', 'get_orders', 'Every order of this year.'],
    ['to_won', 'Convert euros to won.', 'to_euros', 'Convert won to euros.'],
    ['lamp_on', 'Turn the desk lamp on.', 'lamp_off', 'Turn the desk lamp off.'],
    [
      'list_orders',
      'List the orders of this year by date.',
      'list_open_orders',
      'List the open orders of this year by date.',
    ],
    ['read_zone_a', 'Read the temperature of zone A.', 'read_zone', 'Read the humidity of any zone.'],
  ];
  for (const words of alike) assert.deepEqual(pair(...words), ['similar-tools'], words[3]);
  for (const words of distinct) assert.deepEqual(pair(...words), [], words[3]);
  assert.deepEqual(pair(...alike[0], { pages: ['/other'] }), []);
});

test('host limits apply to each page by itself', () => {
  assert.deepEqual(codes(many(40)), []);
  assert.match(checkTools(many(41))[0].message, /Lighthouse/);
  assert.match(checkTools(many(101))[0].message, /ChatGPT/);
  assert.deepEqual(codes(many(1000, (n) => ({ pages: [`/${n % 25}`] }))), []);
  assert.equal(checkTools(many(41, (n) => n && { pages: ['/full'] }))[0].place, '/full');
  const stations = { ...text('Station.'), enum: Array.from({ length: 6000 }, (_, n) => `정거장${n}`) };
  assert.deepEqual(codes(taking({ stations })), ['descriptors-too-large']);
});

test('no schema, however malformed, makes the checks throw', () => {
  const keyword = fc.constantFrom(
    'properties',
    'items',
    'anyOf',
    '$ref',
    '$defs',
    'type',
    'description',
    'enum',
    'a',
  );
  const { schema } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.jsonValue({ maxDepth: 0 }),
      tie('schema'),
      fc.array(tie('value'), { maxLength: 2 }),
    ),
    schema: fc.dictionary(keyword, tie('value'), { maxKeys: 4 }),
  }));
  const isTotal = (description, inputSchema) =>
    Array.isArray(checkTools([tool('a', description, { inputSchema })]));
  fc.assert(fc.property(fc.string({ unit: 'binary' }), schema, isTotal), { seed: 6, numRuns: 1000 });
});
