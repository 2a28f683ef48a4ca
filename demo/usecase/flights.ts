import { ToolError } from 'menupan';
import { type Airport, type Flight, timetable } from '../catalog';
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
  refusePastDay(date);
  const flights = timetable(origin, destination, date);
  searches.dispatchEvent(new CustomEvent('results', { detail: flights }));
  return flights;
}

export function refusePastDay(date: string): void {
  const today = daysFromToday(0);
  if (date < today)
    throw new ToolError(`That day has passed. Choose ${today} or later.`, { code: 'past_day' });
}
