import type { Flight, ProductId } from './catalog';

export type SeatClass = keyof Flight['fares'];

interface State {
  flights?: Flight[];
  bookings: { reference: string; flight: Flight; seatClass: SeatClass }[];
  cart: Partial<Record<ProductId, number>>;
}

export const state: State = { bookings: [], cart: {} };

const views = new Set<() => void>();

export function subscribe(view: () => void): void {
  views.add(view);
  view();
}

export function update(change: Partial<State>): void {
  Object.assign(state, change);
  for (const view of views) view();
}
