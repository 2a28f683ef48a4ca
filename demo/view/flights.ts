import { type Airport, CITIES, type Flight } from '../catalog';
import { type SeatClass, state, subscribe } from '../store';
import { bookSeat, searchFlights } from '../usecase/flights';
import { dollars, find, stamp } from './dom';

const form = find<HTMLFormElement>('#search');
const control = (name: string): HTMLInputElement => find(`[name="${name}"]`, form);
const route = ({ origin, destination }: Flight): string => `${CITIES[origin]} → ${CITIES[destination]}`;

function search(): void {
  try {
    searchFlights(
      control('origin').value as Airport,
      control('destination').value as Airport,
      control('date').value,
    );
  } catch (error) {
    find('#search-error').textContent = (error as Error).message;
  }
}

function flightRow(flight: Flight): DocumentFragment {
  const row = stamp('#flight', {
    departs: flight.departs,
    route: route(flight),
    date: flight.date,
    economy: dollars(flight.fares.economy),
    business: dollars(flight.fares.business),
  });
  for (const button of row.querySelectorAll('button')) {
    button.addEventListener('click', () => bookSeat(flight.id, button.value as SeatClass));
  }
  return row;
}

let shown: Flight[] | undefined;

subscribe(() => {
  if (state.flights !== shown) {
    shown = state.flights;
    find('#search-error').textContent = '';
    find('#flights').replaceChildren(...(shown ?? []).map(flightRow));
    // An agent's search shows in the form too.
    for (const name of ['origin', 'destination', 'date'] as const)
      control(name).value = shown?.[0]?.[name] ?? '';
  }
  find('#bookings').replaceChildren(
    ...state.bookings.map(({ reference, flight, seatClass }) =>
      stamp('#line', {
        label: `${reference} · ${route(flight)}, ${flight.date}, ${seatClass}`,
        price: dollars(flight.fares[seatClass]),
      }),
    ),
  );
});

form.addEventListener('submit', (event) => {
  event.preventDefault();
  search();
});

// The static guide page links here with a route in the address.
const NEXT_WEEK = 7 * 24 * 60 * 60 * 1000;
control('date').value = new Date(Date.now() + NEXT_WEEK).toISOString().slice(0, 10);
for (const [name, value] of new URLSearchParams(location.search)) {
  if (['origin', 'destination', 'date'].includes(name) && value) control(name).value = value;
}
if (form.checkValidity()) search();
