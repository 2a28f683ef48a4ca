import { type Airport, departureOf, type Flight, routeOf, type SeatClass } from '../catalog';
import { dayInWords, daysFromToday, dollars } from '../format';
import { searches, searchFlights } from '../usecase/flights';
import { bookSeat, tripOn, trips } from '../usecase/trips';
import { find, onSingleClick, stamp } from './dom';

const SEARCH_FIELDS = ['origin', 'destination', 'date'] as const;

const form = find<HTMLFormElement>('#search');
const control = (name: string): HTMLInputElement => find(`[name="${name}"]`, form);

function showError({ message }: Error): void {
  find('#search-error').textContent = message;
  find('#search-error').scrollIntoView({ block: 'nearest' });
}

function search(): void {
  try {
    searchFlights(
      control('origin').value as Airport,
      control('destination').value as Airport,
      control('date').value,
    );
  } catch (error) {
    find('#flights').replaceChildren();
    showError(error as Error);
  }
}

function flightRow(flight: Flight): HTMLElement {
  const row = stamp('#flight', {
    departs: flight.departs,
    route: routeOf(flight),
    date: dayInWords(flight.date),
    economy: dollars(flight.fares.economy),
    business: dollars(flight.fares.business),
  });
  row.dataset.flight = flight.id;
  for (const button of row.querySelectorAll('button')) {
    button.ariaLabel = `${button.textContent}: ${routeOf(flight)}, ${departureOf(flight)}`;
    onSingleClick(button, () =>
      bookSeat(flight.id, button.value as SeatClass).then(() => find('.booked', row).focus(), showError),
    );
  }
  return row;
}

/** On a phone the trips are far below, so a flight's own row shows that it is booked. */
function markBooked(): void {
  for (const row of document.querySelectorAll<HTMLElement>('[data-flight]')) {
    const trip = tripOn(row.dataset.flight!);
    find('.fares', row).hidden = Boolean(trip);
    find('.booked', row).textContent = trip ? `✓ Booked: ${trip.seatClass}, ${trip.reference}` : '';
  }
}

/** Shows a search, whether the person or an agent made it. The address keeps it over a reload. */
function showResults(flights: Flight[]): void {
  const query = SEARCH_FIELDS.map((name) => [name, flights[0]![name]] as [string, string]);
  for (const [name, value] of query) control(name).value = value;
  history.replaceState(null, '', `?${new URLSearchParams(query)}`);
  find('#search-error').textContent = '';
  find('#flights').replaceChildren(...flights.map(flightRow));
  markBooked();
}

trips.subscribe(markBooked);
searches.addEventListener('results', (event) => showResults((event as CustomEvent<Flight[]>).detail));
form.addEventListener('submit', (event) => {
  event.preventDefault();
  search();
});

const address = new URLSearchParams(location.search);
Object.assign(control('date'), { min: daysFromToday(0), value: daysFromToday(7) });
for (const name of SEARCH_FIELDS) control(name).value = address.get(name) || control(name).value;
// A control is left empty if the address holds a value that it cannot take.
if (SEARCH_FIELDS.every((name) => control(name).value)) search();
