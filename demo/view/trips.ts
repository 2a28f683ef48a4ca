import { departureOf, routeOf } from '../catalog';
import { dollars } from '../format';
import { cancelTrip, type Trip, trips } from '../usecase/trips';
import { find, removableLine } from './dom';

function tripLine({ reference, flight, seatClass }: Trip): HTMLElement {
  const texts = {
    label: routeOf(flight),
    detail: `${reference} · ${departureOf(flight)}, ${seatClass}`,
    price: dollars(flight.fares[seatClass]),
    action: 'Cancel',
  };
  return removableLine(texts, `Cancel trip ${reference}`, () => cancelTrip(reference));
}

trips.subscribe(({ booked }) => find('#bookings').replaceChildren(...booked.map(tripLine)));
