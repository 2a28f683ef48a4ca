import type { Report, Subject } from './subject.js';
import { FILLER, lengthOf, stem, stemSet, weightOf } from './words.js';

// Chrome's guidance, in characters.
const NAME_BUDGET = 30;
const DESCRIPTION_BUDGET = 500;

/** "Read the cart." just passes. */
const LEAST_LETTERS = 11;
const LEAST_WORDS = 3;

const GENERIC = stemSet(`
  search find lookup query get fetch load read list show view open set add create new update edit change save
  delete remove send submit post put do run execute exec go start click press handle process manage check
  filter sort select toggle invoke apply make all main default form button input value result object entry
  record request api fn func util utils misc test demo example foo bar baz temp tmp untitled it now
`);

const PLACEHOLDER = /^\W*(TODO|TBD|FIXME|[Ll]orem ipsum|[Dd]escription (goes )?here)\b/;

export function checkName({ tool, nameWords }: Subject, report: Report): void {
  const saysNothing = (word: string): boolean =>
    word.length < 2 || /^v?\d+$/.test(word) || GENERIC.has(stem(word)) || FILLER.has(stem(word));
  if (nameWords.every(saysNothing)) {
    report(
      'vague-name',
      `The name "${tool.name}" does not say what the tool acts on.`,
      'Name the action and its object, such as search_flights.',
    );
  }
  if (tool.name.length > NAME_BUDGET) {
    report(
      'long-name',
      `The name has ${tool.name.length} characters; Chrome advises at most ${NAME_BUDGET}.`,
      'Shorten it, and move the detail to the description.',
    );
  }
}

export function checkDescription({ tool, nameWords, descriptionWords }: Subject, report: Report): void {
  const { description } = tool;
  const fix = 'Say what the tool does, when to use it and what it returns.';
  // Other scripts put more into a word, or no spaces between words.
  const hasFewWords = descriptionWords.length < LEAST_WORDS && /^[a-z\d]*$/.test(descriptionWords.join(''));
  const named = new Set(nameWords.map(stem));
  if (hasFewWords || weightOf(descriptionWords) < LEAST_LETTERS || PLACEHOLDER.test(description)) {
    report(
      'short-description',
      `The description "${description}" says too little to choose the tool by.`,
      fix,
    );
  } else if (descriptionWords.map(stem).every((word) => named.has(word) || FILLER.has(word))) {
    report('restates-name', `The description "${description}" only restates the name.`, fix);
  }
  if (description.length > DESCRIPTION_BUDGET && lengthOf(description) > DESCRIPTION_BUDGET) {
    report(
      'long-description',
      `The description has ${lengthOf(description)} characters; Chrome advises at most ${DESCRIPTION_BUDGET}.`,
      'Keep what helps an agent to choose, and move the rest to the parameters or the result.',
    );
  }
}
