import { parseAddress } from '../address.js';
import { chooseForms } from '../suggest/choose-forms.js';
import { prepareProbe, probeFields } from '../suggest/probe-fields.js';
import { suggestMarkup } from '../suggest/suggest-markup.js';
import { surveyPage } from '../suggest/survey-page.js';
import { note, print } from '../terminal.js';
import { visit, type VisitOptions } from '../visit.js';

export async function run(address: string, options: VisitOptions): Promise<boolean> {
  const { markup, skipped } = await visit(
    parseAddress(address),
    { ...options, prepare: prepareProbe },
    async ({ page }) => {
      const survey = await page.evaluate(surveyPage);
      const chosen = chooseForms(survey.forms);
      const probes = await probeFields(
        page,
        chosen.candidates.map(({ targeting }) => targeting),
      );
      const suggested = suggestMarkup(survey, chosen.candidates, probes);
      return { markup: suggested.markup, skipped: [...chosen.skipped, ...suggested.skipped] };
    },
  );
  if (markup.length) print(markup.join('\n\n'));
  for (const sentence of skipped) note(`Skipped ${sentence}`);
  note(
    markup.length
      ? "Paste this into a page that loads Menupan's script, and reword each description to say when to use the tool."
      : 'There is nothing to add to this page.',
  );
  return true;
}
