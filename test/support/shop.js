// A server-rendered shop with no JavaScript of its own: sessions, a token that rotates on each POST, and a login.
import { randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { pageWith, serve, STRICT_CSP } from './server.js';

const PRODUCTS = Array.from({ length: 20 }, (_, index) => ({
  sku: `p${index + 1}`,
  title: `${index % 2 ? 'Teapot' : 'Mug'} ${index + 1}`,
}));
const escape = (value) =>
  String(value ?? '').replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
const token = (session) => `<input type="hidden" name="authenticity_token" value="${session.token}">`;

const cart = ({ lines }) =>
  `<section id="cart"><h2>Cart</h2><ul>${lines.map(({ sku, qty }) => `<li>${qty} × ${sku}</li>`).join('')}</ul></section>`;

const home = (session) => `
  <webmcp-tool name="search" description="Search the products." readonly autosubmit>
    <form action="/search"><label>Words <input type="search" name="q" required></label><button>Search</button></form>
  </webmcp-tool>
  <webmcp-tool name="add_to_cart" description="Add a listed product." key="sku" autosubmit result-from="#cart">
    ${PRODUCTS.map(
      ({ sku, title }) => `<article><h3>${title}</h3><form method="post" action="/cart">${token(session)}
      <input type="hidden" name="sku" value="${sku}"><label>Quantity <input type="number" name="qty" min="1" max="9" value="1"></label>
      <button>Add</button></form></article>`,
    ).join('')}
  </webmcp-tool>
  <webmcp-tool name="view_cart" description="Read the cart." readonly result-from="#cart"></webmcp-tool>
  ${cart(session)}`;

const checkout = (session, fields = new URLSearchParams(), error = '') => `
  <webmcp-tool name="place_order" description="Pay for the cart." result-from="#receipt" error-from=".errors">
    <form method="post" action="/checkout">${token(session)}<div class="errors">${escape(error)}</div>
      <label>Postcode <input name="order[zip]" required value="${escape(fields.get('order[zip]'))}"></label>
      <label>Card <input name="order[card]" autocomplete="cc-number" value="${escape(fields.get('order[card]'))}"></label>
      <p class="trap"><label>Leave empty <input name="website"></label></p>
      <button>Pay</button></form>
    <webmcp-confirm message="Pay and ship to {order[zip]}?" accept="Pay"></webmcp-confirm>
  </webmcp-tool>`;

export async function serveShop() {
  const sessions = new Map();
  const shop = {
    orders: [],
    posts: [],
    tokens: [],
    expireLogins: () => sessions.forEach((session) => (session.isExpired = true)),
  };
  const rotate = (session) => shop.tokens.push((session.token = randomUUID()));

  const route = (handle) => async (request, response) => {
    const id = /sid=([\w-]+)/.exec(request.headers.cookie)?.[1] ?? randomUUID();
    if (!sessions.has(id)) rotate(sessions.set(id, { lines: [] }).get(id));
    const session = sessions.get(id);
    const isPost = request.method === 'POST';
    const fields = new URLSearchParams(isPost ? await text(request) : request.url.split('?')[1]);
    const head =
      '<link rel="stylesheet" href="/shop.css"><script type="module" src="/menupan/webmcp.js"></script>';
    const render = (body, status = 200) =>
      response
        .writeHead(status, { 'content-type': 'text/html; charset=utf-8', 'set-cookie': `sid=${id}` })
        .end(pageWith(body, { head }));
    const redirect = (location) => response.writeHead(303, { location }).end();
    if (isPost) {
      shop.posts.push(request.url);
      if (session.isExpired) return redirect('/login');
      if (fields.get('authenticity_token') !== session.token) return render('<h1>Stale token</h1>', 403);
      rotate(session);
    }
    return handle({ session, fields, isPost, render, redirect });
  };

  const routes = {
    '/shop.css': '.trap { position: absolute; left: -9999px } .note { display: none }',
    '/': route(({ session, render }) => render(home(session))),
    '/login': route(({ render }) =>
      render('<h1>Log in</h1><form method="post"><input type="password" name="password"></form>'),
    ),
    '/search': route(({ fields, render }) => {
      const found = PRODUCTS.filter(({ title }) => title.includes(fields.get('q')));
      render(`<webmcp-tool name="read_results" description="Read the results." readonly result-from="#found"></webmcp-tool>
        <ol id="found">${found.map(({ sku, title }) => `<li><a href="p/${sku}">${title}</a></li>`).join('')}</ol>`);
    }),
    '/cart': route(({ session, fields, redirect }) => {
      session.lines.push({ sku: fields.get('sku'), qty: fields.get('qty') });
      redirect('/');
    }),
    '/checkout': route(({ session, fields, isPost, render, redirect }) => {
      if (!isPost) return render(checkout(session));
      const zip = fields.get('order[zip]');
      if (!/^\d{5}$/.test(zip))
        return render(
          checkout(session, fields, `We cannot ship to ${zip} with card ${fields.get('order[card]')}.`),
          422,
        );
      shop.orders.push({ zip, card: fields.get('order[card]'), website: fields.get('website') });
      return redirect('/thanks');
    }),
    '/thanks': route(({ render }) =>
      render(`<div id="receipt"><h1>Order ${shop.orders.length}</h1><p class="note">Margin 40%</p></div>`),
    ),
  };
  return Object.assign(shop, await serve({ routes, headers: STRICT_CSP }));
}
