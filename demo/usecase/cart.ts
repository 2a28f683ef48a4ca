import { type ProductId, PRODUCTS } from '../catalog';
import { state, update } from '../store';

export function cartLines(): { name: string; quantity: number; price: number }[] {
  return Object.entries(state.cart).map(([id, quantity]) => {
    const { name, price } = PRODUCTS[id as ProductId];
    return { name, quantity, price: price * quantity };
  });
}

export function cartTotal(): number {
  return cartLines().reduce((sum, line) => sum + line.price, 0);
}

/**
 * Add a travel product to the shopping cart. Returns the cart's total in US dollars.
 * @tool
 * @pages /
 * @param productId Which product: a neck pillow, a world adapter or a folding daypack.
 * @param quantity How many. @integer @minimum 1 @maximum 9
 */
export function addToCart(productId: ProductId, quantity = 1): { total: number } {
  update({ cart: { ...state.cart, [productId]: (state.cart[productId] ?? 0) + quantity } });
  return { total: cartTotal() };
}
