import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkOriginTrial } from '../../../dist/cli/src/live/origin-trial.js';
import { menupan, siteFor, wrappedBrowser } from '../../support/cli.js';
import { pageWith } from '../../support/server.js';

const now = Date.UTC(2030, 0, 1);
const token = (fields) => {
  const payload = {
    origin: 'https://shop.example:443',
    feature: 'WebMCP',
    expiry: now / 1000 + 1,
    ...fields,
  };
  return Buffer.concat([Buffer.alloc(69, 2), Buffer.from(JSON.stringify(payload))]).toString('base64');
};

test('tokens are read from headers and from <meta>', { skip: process.platform === 'win32' }, async (t) => {
  const { env } = wrappedBrowser(t, '--no-proxy-server "--host-resolver-rules=MAP shop.example 127.0.0.1"');
  const site = await siteFor(t);
  const origin = site.url.replace('127.0.0.1', 'shop.example');
  const current = token({ origin, expiry: Date.now() / 1000 + 3600 });
  Object.assign(site.routes, {
    '/header': (_, response) =>
      response.writeHead(200, { 'content-type': 'text/html', 'origin-trial': `junk, ${current}` }).end('<p>'),
    '/meta': pageWith('', {
      head: `<meta http-equiv="Origin-Trial" content="${token({ origin, expiry: 1e9 })}">`,
    }),
  });
  const messages = async (path) =>
    (await menupan(['check', origin + path, '--json'], { env }))
      .json()
      .map(({ message }) => message)
      .join(' ');
  const [withHeader, withMeta] = await Promise.all(['/header', '/meta'].map(messages));
  assert.match(withHeader, /^The page is not a secure context[^.]*\.$/);
  assert.match(withMeta, /expired on 2001-09-09/);
});

test('a public origin needs a current token for WebMCP and for itself', () => {
  const fault = (url, ...tokens) => checkOriginTrial(new URL(url), tokens, now)[0]?.message ?? 'none';
  for (const host of ['localhost:5173', '127.0.0.1', '[::1]', '192.168.0.9', 'app.localhost', 'nas']) {
    assert.equal(fault(`http://${host}/`), 'none');
  }
  const expired = token({ expiry: now / 1000 - 86_400 });
  assert.equal(fault('https://shop.example/', expired, 'junk', token()), 'none');
  assert.equal(fault('https://www.shop.example/', token({ isSubdomain: true })), 'none');
  assert.match(fault('https://shop.example/', 'junk', token({ feature: 'Other' })), /no origin-trial token/);
  assert.match(fault('https://shop.example/', expired), /expired on 2029-12-31/);
  assert.match(fault('https://www.shop.example/', token()), /is for https:\/\/shop\.example/);
  assert.match(fault('https://myshop.example/', token({ isSubdomain: true })), /is for/);
});

test('the fix names the header that browsers read', () => {
  assert.match(checkOriginTrial(new URL('https://shop.example/'), [])[0].fix, / an Origin-Trial header /);
});
