import type { Terms } from '../terms.js';
import { type Locale, localeAt } from '../ui/locale.js';

const en = {
  origin: 'An AI agent is asking on {site}',
  heading: 'Allow “{tool}”?',
  tool: 'Tool: {tool}',
  values: 'Details ({count})',
  more: 'Scroll to see everything.',
  length: '{count} characters',
  changes: 'What changes',
  changed: 'Filling in the form changed these details. Please check them again.',
  unsaved: 'If this leaves the page, what you typed elsewhere on it will be lost.',
  empty: 'empty',
  missing: 'none',
  yes: 'Yes',
  no: 'No',
  rememberSession: 'Allow this tool with any values, without asking, until I close this tab',
  rememberAlways: 'Always allow this tool with any values, without asking',
  timeLeft: '{time} left to answer',
  accept: 'Accept',
  decline: 'Decline',
};

export type DialogStrings = typeof en;

const ko: DialogStrings = {
  origin: '{site}에서 AI 에이전트가 요청합니다',
  heading: '“{tool}” 실행을 허용할까요?',
  tool: '도구: {tool}',
  values: '세부 내용 ({count})',
  more: '스크롤하여 모두 확인하세요.',
  length: '{count}자',
  changes: '바뀌는 부분',
  changed: '양식을 채우자 내용이 바뀌었습니다. 다시 확인하세요.',
  unsaved: '이 작업으로 페이지를 떠나면 다른 곳에 입력한 내용이 사라집니다.',
  empty: '비어 있음',
  missing: '없음',
  yes: '예',
  no: '아니요',
  rememberSession: '이 탭을 닫을 때까지 어떤 값이든 묻지 않고 이 도구 허용',
  rememberAlways: '어떤 값이든 묻지 않고 이 도구 항상 허용',
  timeLeft: '남은 시간 {time}',
  accept: '허용',
  decline: '거절',
};

export function localeFor({ place, gates }: Terms): Locale<DialogStrings> {
  return localeAt(place, { en, ko }, gates);
}
