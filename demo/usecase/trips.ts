import { type ToolContext, ToolError } from 'menupan';
import { departureOf, type Flight, flightWithId, hasLeft, routeOf, type SeatClass } from '../catalog';
import { dollars } from '../format';
import { Store } from '../store';

export interface Trip {
  reference: string;
  flight: Flight;
  seatClass: SeatClass;
}

export const trips = new Store<{ booked: Trip[]; lastNumber: number }>('hanul:trips', {
  booked: [],
  lastNumber: 1000,
});

export const tripOn = (flightId: string): Trip | undefined =>
  trips.state.booked.find(({ flight }) => flight.id === flightId);

/**
 * Book one seat on a flight. It asks the visitor first, with the route, time and price.
 * @tool
 * @title Book a seat
 * @pages /
 * @param flightId The id of a flight from search_flights.
 * @param seatClass Cabin to sit in.
 */
export async function bookSeat(
  flightId: string,
  seatClass: SeatClass,
  agent?: ToolContext,
): Promise<{ reference: string; price: number }> {
  // An id means nothing to a person, so the question comes after the lookup. The page's own button passes no
  // context, as that click is the person's own choice.
  const flight = bookableFlight(flightId);
  const price = flight.fares[seatClass];
  await agent?.confirm(
    `${routeOf(flight)}\n${departureOf(flight)}\nBook one ${seatClass} seat for ${dollars(price)}?`,
  );

  // Another tab may have booked this flight while the dialog was open.
  bookableFlight(flightId);
  const lastNumber = trips.state.lastNumber + 1;
  const reference = `HN${lastNumber}`;
  trips.update({ booked: [...trips.state.booked, { reference, flight, seatClass }], lastNumber });
  return { reference, price };
}

/**
 * List the trips that the visitor has booked, with their references.
 * @tool
 * @title See your trips
 * @readonly
 * @pages /
 */
export function listTrips(): Trip[] {
  return trips.state.booked;
}

/**
 * Cancel a booked trip. It asks the visitor first.
 * @tool
 * @title Cancel a trip
 * @pages /
 * @param reference The trip's reference, such as HN1001.
 */
export async function cancelTrip(reference: string, agent?: ToolContext): Promise<void> {
  const trip = listTrips().find((booked) => booked.reference === reference.trim().toUpperCase());
  if (!trip) throw new ToolError('No trip has that reference. Call list_trips.', { code: 'unknown_trip' });
  await agent?.confirm(
    `${routeOf(trip.flight)}\n${departureOf(trip.flight)}\nCancel this ${trip.seatClass} seat?`,
  );
  trips.update({ booked: listTrips().filter((booked) => booked.reference !== trip.reference) });
}

/** A flight is booked at most once, so a repeated call or click cannot book a second seat. */
function bookableFlight(flightId: string): Flight {
  const flight = flightWithId(flightId);
  if (!flight) throw new ToolError('No flight has that id. Call search_flights.', { code: 'unknown_flight' });
  if (hasLeft(flight)) throw new ToolError('That flight has already left.', { code: 'departed' });
  const trip = tripOn(flightId);
  if (trip)
    throw new ToolError(`This flight is already booked, as ${trip.reference}.`, { code: 'already_booked' });
  return flight;
}
