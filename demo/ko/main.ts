import { find } from '../view/dom';

// An ordinary submit listener. It needs to know nothing about agents.
const form = find<HTMLFormElement>('#stay');
form.addEventListener('submit', (event) => {
  event.preventDefault();
  const data = new FormData(form);
  const item = document.createElement('li');
  item.textContent = `${data.get('이름')} 님 · ${data.get('숙소')} · ${data.get('체크인')}부터 ${data.get('숙박일')}박`;
  find('#stays').append(item);
});

find('#cancel').addEventListener('click', () => find('#stays').replaceChildren());
