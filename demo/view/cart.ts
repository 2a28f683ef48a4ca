import { type ProductId, PRODUCTS } from '../catalog';
import { dollars } from '../format';
import { addToCart, cart, removeFromCart, viewCart } from '../usecase/cart';
import { find, removableLine, stamp } from './dom';

for (const productId of Object.keys(PRODUCTS) as ProductId[]) {
  const { name, icon, price } = PRODUCTS[productId];
  const tile = stamp('#product', { name, icon, price: dollars(price) });
  const button = find('button', tile);
  button.ariaLabel = `Add to cart: ${name}`;
  button.addEventListener('click', () => addToCart(productId));
  // On a phone the cart is far below, so the tile itself shows that the click worked.
  cart.subscribe(({ [productId]: quantity }) => {
    find('.in-cart', tile).textContent = quantity ? `✓ ${quantity} in your cart` : '';
  });
  find('#products').append(tile);
}

cart.subscribe(() => {
  const { lines, total } = viewCart();
  find('#cart').replaceChildren(
    ...lines.map(({ productId, name, quantity, price }) =>
      removableLine(
        {
          label: name,
          detail: `${quantity} × ${dollars(PRODUCTS[productId].price)}`,
          price: dollars(price),
          action: 'Remove',
        },
        `Remove ${name}`,
        () => removeFromCart(productId),
      ),
    ),
  );
  find('#total').textContent = dollars(total);
});
