import { ToolError } from 'menupan';
import { type Airport, type Flight, hasLeft, timetable } from '../catalog';
import { daysFromToday } from '../format';

/** Sends `results`, with the flights, after each search. */
export const searches = new EventTarget();

/**
 * Search flights between two airports on one day, and show them on the page.
 * @tool
 * @readonly
 * @pages /
 * @param origin Airport to leave from: ICN Seoul, CJU Jeju, NRT Tokyo, LIS Lisbon.
 * @param destination Airport to fly to.
 * @param date Day of departure: today or later. @format date
 */
export function searchFlights(origin: Airport, destination: Airport, date: string): Flight[] {
  if (origin === destination) throw new ToolError('Choose two different airports.', { code: 'same_airport' });
  const flights = timetable(origin, destination, date).filter((flight) => !hasLeft(flight));
  if (!flights.length)
    throw new ToolError(`That day's flights have left. Choose ${daysFromToday(1)} or later.`, {
      code: 'departed',
    });
  searches.dispatchEvent(new CustomEvent('results', { detail: flights }));
  return flights;
}
