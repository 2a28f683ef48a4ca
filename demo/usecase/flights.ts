import { ToolError } from 'menupan';
import { type Airport, type Flight, timetable } from '../catalog';
import { type SeatClass, state, update } from '../store';

/**
 * Search flights between two airports on one day, and show them on the page.
 * @tool
 * @readonly
 * @pages /
 * @param origin Airport to leave from: ICN Seoul, CJU Jeju, NRT Tokyo, LIS Lisbon.
 * @param destination Airport to fly to.
 * @param date Day of departure. @format date
 */
export function searchFlights(origin: Airport, destination: Airport, date: string): Flight[] {
  if (origin === destination) throw new ToolError('Choose two different airports.', { code: 'same_airport' });
  const flights = timetable(origin, destination, date);
  update({ flights });
  return flights;
}

/**
 * Book one seat on a flight that search_flights has listed.
 * @tool
 * @title Book a seat
 * @confirm Book one {seatClass} seat on flight {flightId}?
 * @pages /
 * @param flightId The id of a flight from search_flights.
 * @param seatClass Cabin to sit in.
 */
export function bookSeat(flightId: string, seatClass: SeatClass): { reference: string; price: number } {
  const flight = state.flights?.find(({ id }) => id === flightId);
  if (!flight)
    throw new ToolError('No such flight is listed. Call search_flights first.', { code: 'unknown_flight' });
  const reference = `HN${1001 + state.bookings.length}`;
  update({ bookings: [...state.bookings, { reference, flight, seatClass }] });
  return { reference, price: flight.fares[seatClass] };
}
