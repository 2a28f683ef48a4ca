import type { ReportFinding, Subject } from './rule.js';
import { characterCount, FILLER, stem, stemSet, weightOf } from './words.js';

// These lengths, in characters, come from Chrome's guidance.
const NAME_BUDGET = 30;
const DESCRIPTION_BUDGET = 500;

/** OpenAI takes no dot, and Gemini wants a letter or an underscore first. */
const API_NAME = /^[A-Za-z_][\w-]{0,63}$/;

/** The limit is set so that "Read the cart." just passes. */
const LEAST_LETTERS = 11;
const LEAST_WORDS = 3;

const GENERIC_VERBS = stemSet(`
  search find lookup query get fetch load read list show view open set add create new update edit change save
  delete remove send submit post put go start click press check filter sort select toggle apply make
`);
const EMPTY_WORDS = stemSet(`
  do run execute exec handle process manage invoke main default form button input value entry
  api fn func util utils misc demo example foo bar baz temp tmp untitled now
`);

/** Matches the Korean ending for "is a tool that …", which adds no meaning. */
const KOREAN_FILLER = /(?:도구|기능|함수)(?:입니다|이다|예요)?$/;

const PLACEHOLDER = /^\W*(TODO|TBD|FIXME|[Ll]orem ipsum|[Dd]escription (goes )?here)\b/;

export function checkName({ tool, nameWords }: Subject, report: ReportFinding): void {
  // Only the first meaningful word is taken as a verb, so get_post and save_search have objects.
  const [verb, ...objects] = nameWords
    .map(stem)
    .filter(
      (word) => word.length > 1 && !/^v?\d+$/.test(word) && !EMPTY_WORDS.has(word) && !FILLER.has(word),
    );
  if (!objects.length && (!verb || verb === 'test' || GENERIC_VERBS.has(verb))) {
    report(
      'vague-name',
      `The name "${tool.name}" does not say what the tool acts on.`,
      'Name the action and its object, such as search_flights.',
    );
  }
  if (!API_NAME.test(tool.name)) {
    report(
      'refused-schema',
      `The name "${tool.name}" is valid in WebMCP, but OpenAI's or Gemini's API refuses it.`,
      'Use up to 64 ASCII letters, digits, "_" and "-", and start with a letter.',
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

export function checkDescription(
  { tool, nameWords, descriptionWords }: Subject,
  report: ReportFinding,
): void {
  const { description } = tool;
  const fix = 'Say what the tool does, when to use it and what it returns.';
  // Words are counted only in Latin text, because other scripts say more in a word or have no spaces.
  const hasFewWords = descriptionWords.length < LEAST_WORDS && /^[a-z\d]*$/.test(descriptionWords.join(''));
  const named = new Set(nameWords.map(stem));
  if (
    hasFewWords ||
    weightOf(descriptionWords.join('').replace(KOREAN_FILLER, '')) < LEAST_LETTERS ||
    PLACEHOLDER.test(description)
  ) {
    report(
      'short-description',
      `The description "${description}" says too little to choose the tool by.`,
      fix,
    );
  } else if (descriptionWords.map(stem).every((word) => named.has(word) || FILLER.has(word))) {
    report('restates-name', `The description "${description}" only restates the name.`, fix);
  }
  if (description.length > DESCRIPTION_BUDGET && characterCount(description) > DESCRIPTION_BUDGET) {
    report(
      'long-description',
      `The description has ${characterCount(description)} characters; Chrome advises at most ${DESCRIPTION_BUDGET}.`,
      'Keep what helps an agent to choose, and move the rest to the parameters or the result.',
    );
  }
}
