import assert from 'node:assert/strict';
import { test } from 'node:test';
import { visit } from '../../../support/consent-site.js';

const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };
const tools = { book_seat: { title: 'Book a seat', confirm: 'Book one seat on this flight?' } };

/** The parts that are not wholly on the screen, or that the dialog's own scrolling hides. */
const outOfView = (dialog) =>
  dialog.evaluate((element) => {
    const { offsetLeft, offsetTop, width, height } = visualViewport;
    const screen = new DOMRect(offsetLeft, offsetTop, width, height);
    const isIn = (box, frame) =>
      box.left >= frame.left &&
      box.right <= frame.right &&
      box.top >= frame.top &&
      box.bottom <= frame.bottom;
    const boxOf = (selector) => element.querySelector(selector).getBoundingClientRect();
    return [
      ...['#site', '.value', '[part=accept]', '[part=decline]'].filter((part) => !isIn(boxOf(part), screen)),
      ...(isIn(boxOf('.value'), boxOf('#body')) ? [] : ['scrolled away']),
    ];
  });

const WIDE_PAGE = {
  css: 'p { width: 900px }',
  prepare: (page) =>
    page.evaluate(() => void (document.querySelector('[name=viewport]').content += ', initial-scale=1')),
};

const SCREENS = {
  'the page is wider than the screen': WIDE_PAGE,
  'a right-to-left page is wider than the screen': { ...WIDE_PAGE, lang: 'ar" dir="rtl' },
  'text is at 200%, in landscape': { css: 'html { font-size: 200% }', viewport: { width: 640, height: 360 } },
  'text is at 200%': { css: 'html { font-size: 200% }' },
  'the person has zoomed in': {
    async prepare(page) {
      const devtools = await page.context().newCDPSession(page);
      await devtools.send('Emulation.setPageScaleFactor', { pageScaleFactor: 3 });
      await page.waitForFunction(() => visualViewport.scale === 3);
    },
  },
};

for (const [screen, { prepare, ...options }] of Object.entries(SCREENS)) {
  test(`on a phone where ${screen}, the site, a value and both buttons are in view`, async (t) => {
    const { page, ask, dialog } = await visit(t, '<p>Flights</p>', { ...PHONE, ...options, tools });
    await prepare?.(page);
    await ask('book_seat', { flight: 'KE901', seat: 'economy' });
    assert.deepEqual(await outOfView(dialog), []);
  });
}
