import { dayInWords } from './format';

export const CITIES = { ICN: 'Seoul', CJU: 'Jeju', NRT: 'Tokyo', LIS: 'Lisbon' } as const;

/** IATA code: ICN Seoul, CJU Jeju, NRT Tokyo, LIS Lisbon. */
export type Airport = keyof typeof CITIES;

export const PRODUCTS = {
  pillow: { name: 'Neck pillow', icon: '🌙', price: 18 },
  adapter: { name: 'World adapter', icon: '🔌', price: 24 },
  daypack: { name: 'Folding daypack', icon: '🎒', price: 39 },
} as const;

export type ProductId = keyof typeof PRODUCTS;

export interface Flight {
  id: string;
  origin: Airport;
  destination: Airport;
  date: string;
  departs: string;
  /** Price of one seat, in US dollars. */
  fares: { economy: number; business: number };
}

export type SeatClass = keyof Flight['fares'];

const DEPARTURES = ['07:40', '12:15', '21:30'];
const KILOMETRES_FROM_SEOUL: Record<Airport, number> = { ICN: 0, CJU: 450, NRT: 1250, LIS: 10_400 };

/** A made-up timetable: three flights a day on every route. */
export function timetable(origin: Airport, destination: Airport, date: string): Flight[] {
  const distance = KILOMETRES_FROM_SEOUL[origin] + KILOMETRES_FROM_SEOUL[destination];
  return DEPARTURES.map((departs, index) => {
    const economy = Math.round(45 + distance * 0.06 * (1 + index / 8));
    const id = `${origin}-${destination}-${date}-${index + 1}`;
    return { id, origin, destination, date, departs, fares: { economy, business: economy * 3 } };
  });
}

export function flightWithId(id: string): Flight | undefined {
  const [, origin = '', destination = '', date = ''] = /^([A-Z]+)-([A-Z]+)-(.{10})-\d$/.exec(id) ?? [];
  if (!isAirport(origin) || !isAirport(destination) || origin === destination || !isDay(date))
    return undefined;
  return timetable(origin, destination, date).find((flight) => flight.id === id);
}

export const routeOf = ({ origin, destination }: Flight): string =>
  `${CITIES[origin]} → ${CITIES[destination]}`;

export const departureOf = ({ date, departs }: Flight): string => `${dayInWords(date)} at ${departs}`;

/** The demo has no time zones, so every departure is read on the visitor's own clock. */
export const hasLeft = ({ date, departs }: Flight): boolean => new Date(`${date}T${departs}`) < new Date();

const isAirport = (code: string): code is Airport => code in CITIES;

const isDay = (text: string): boolean => new Date(text).toJSON()?.slice(0, 10) === text;
