import { type ProductId, PRODUCTS } from '../catalog';
import { subscribe } from '../store';
import { addToCart, cartLines, cartTotal } from '../usecase/cart';
import { dollars, find, stamp } from './dom';

for (const [id, { name, icon, price }] of Object.entries(PRODUCTS)) {
  const card = stamp('#product', { name, icon, price: dollars(price) });
  const button = find('button', card);
  button.ariaLabel = `Add to cart: ${name}`;
  button.addEventListener('click', () => addToCart(id as ProductId));
  find('#products').append(card);
}

subscribe(() => {
  find('#cart').replaceChildren(
    ...cartLines().map(({ name, quantity, price }) =>
      stamp('#line', { label: `${quantity} × ${name}`, price: dollars(price) }),
    ),
  );
  find('#total').textContent = dollars(cartTotal());
});
