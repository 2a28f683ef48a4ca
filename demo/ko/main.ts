import { daysFromToday } from '../format';
import { Store } from '../store';
import { find, onSingleClick, removableLine } from '../view/dom';

interface Stay {
  guest: string;
  place: string;
  checkIn: string;
  nights: number;
}

const stays = new Store<{ booked: Stay[] }>('hanul:stays', { booked: [] });
const form = find<HTMLFormElement>('#stay');
const isSame = (a: Stay, b: Stay): boolean =>
  a.guest === b.guest && a.place === b.place && a.checkIn === b.checkIn;

function stayLine(stay: Stay): HTMLElement {
  const { guest, place, checkIn, nights } = stay;
  return removableLine(
    { label: `${guest} 님 · ${place}`, detail: `${checkIn}부터 ${nights}박` },
    `${place} ${checkIn} 예약 취소`,
    () => stays.update({ booked: stays.state.booked.filter((other) => !isSame(stay, other)) }),
  );
}

function showNotice(selector: '#stay-error' | '#stay-done', text: string): void {
  for (const notice of ['#stay-error', '#stay-done'])
    find(notice).textContent = notice === selector ? text : '';
}

// This is an ordinary submit listener. It needs to know nothing about agents.
form.addEventListener('submit', (event) => {
  event.preventDefault();
  const data = new FormData(form);
  const stay = {
    guest: String(data.get('이름')).trim(),
    place: String(data.get('숙소')),
    checkIn: String(data.get('체크인')),
    nights: Number(data.get('숙박일')),
  };
  if (stays.state.booked.some((other) => isSame(stay, other)))
    return showNotice('#stay-error', '같은 이름과 날짜로 이미 예약한 숙소입니다.');
  stays.update({ booked: [...stays.state.booked, stay] });
  showNotice('#stay-done', `✓ ${stay.place} 예약을 마쳤습니다.`);
});

find<HTMLInputElement>('[name="체크인"]').min = daysFromToday(0);
// The form submits on the first click of a double click, and this drops the second.
onSingleClick(find('button', form), () => {});
onSingleClick(find('#cancel'), () => {
  const { length } = stays.state.booked;
  stays.update({ booked: [] });
  showNotice('#stay-done', length ? `예약 ${length}건을 취소했습니다.` : '취소할 예약이 없습니다.');
});
stays.subscribe(({ booked }) => {
  find('#stays').replaceChildren(...booked.map(stayLine));
  showNotice('#stay-done', '');
});
