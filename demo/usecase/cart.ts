import { ToolError } from 'menupan';
import { type ProductId, PRODUCTS } from '../catalog';
import { Store } from '../store';

export interface Cart {
  lines: { productId: ProductId; name: string; quantity: number; price: number }[];
  /** In US dollars. */
  total: number;
}

/** How many of each product the cart holds. */
export const cart = new Store<Partial<Record<ProductId, number>>>('hanul:cart', {});

/**
 * Add a travel product to the shopping cart. Returns the cart's total in US dollars.
 * @tool
 * @pages /
 * @param productId Which product: a neck pillow, a world adapter or a folding daypack.
 * @param quantity How many. @integer @minimum 1 @maximum 9
 */
export function addToCart(productId: ProductId, quantity = 1): { total: number } {
  cart.update({ [productId]: (cart.state[productId] ?? 0) + quantity });
  return { total: viewCart().total };
}

/**
 * Take all of one product back out of the cart. Returns the new total in US dollars.
 * @tool
 * @pages /
 * @param productId A product that view_cart lists.
 */
export function removeFromCart(productId: ProductId): { total: number } {
  if (!cart.state[productId])
    throw new ToolError('That product is not in the cart.', { code: 'not_in_cart' });
  cart.update({ [productId]: 0 });
  return { total: viewCart().total };
}

/**
 * Read what is in the shopping cart, and its total.
 * @tool
 * @title See your cart
 * @readonly
 * @pages /
 */
export function viewCart(): Cart {
  const lines = (Object.keys(PRODUCTS) as ProductId[]).flatMap((productId) => {
    const { name, price } = PRODUCTS[productId];
    const quantity = cart.state[productId];
    return quantity ? [{ productId, name, quantity, price: price * quantity }] : [];
  });
  return { lines, total: lines.reduce((sum, line) => sum + line.price, 0) };
}
