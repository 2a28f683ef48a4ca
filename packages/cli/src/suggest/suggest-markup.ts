// Writes the markup for a page, and makes sure that each tool passes `menupan check`.
import { siteTools } from '../../../elements/src/markup/site-settings.js';
import { type CheckedTool, checkTools } from '../../../runtime/src/checks/index.js';
import { entriesOf } from '../../../runtime/src/checks/schema-walk.js';
import { wordsOf } from '../../../runtime/src/checks/words.js';
import { describe } from '../../../runtime/src/descriptor.js';
import type { JsonSchema } from '../../../runtime/src/types.js';
import { type FormCandidate, isDestructive, isPlainSearch } from './choose-forms.js';
import type { ProbedTool } from './probe-fields.js';
import type { PageSurvey } from './survey-page.js';
import { descriptionsFor, namesFor, quoted, shortened } from './wording.js';

/**
 * A field's description is cut to this length, which leaves room under the checks' limit for notes that
 * Menupan adds.
 */
const LONGEST_DESCRIPTION = 90;

type Attributes = Record<string, string | boolean | undefined>;

/** Escapes text from the page, so that it has no effect in HTML, in a template language or in a terminal. */
const escape = (text: string): string =>
  text.replace(/[&"<{}`$@\p{Cc}\p{Cf}]/gu, (sign) => `&#${sign.codePointAt(0)};`);

/** The opening tag is on one line, as Markdown would split it otherwise. */
function tag(name: string, attributes: Attributes, children: string[] = []): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === true ? ` ${key}` : value ? ` ${key}="${escape(value)}"` : '',
  );
  const inside = children.map((child) => `\n  ${child}`).join('');
  return `<${name}${written.join('')}>${inside && `${inside}\n`}</${name}>`;
}

/**
 * The attributes of a field's `<webmcp-param>`, or undefined for a secret. A missing or long description is
 * replaced.
 */
function paramFor(name: string, schema: JsonSchema): { name: string; description?: string } | undefined {
  const tool = describe({
    name: 'probe',
    description: '',
    inputSchema: { type: 'object', properties: { [name]: schema } },
  });
  const codes = checkTools([tool]).map(({ code }) => code);
  if (codes.includes('secret-parameter') || name !== name.trim()) return undefined;
  if (codes.includes('long-parameter-description'))
    return { name, description: shortened(schema.description!, LONGEST_DESCRIPTION) };
  const words = name.length < 3 ? `The value of ${quoted(name)}` : wordsOf(name).join(' ');
  return { name, description: codes.includes('undescribed-parameter') ? words : undefined };
}

/** The first name and description that pass the checks, together with the `others` on the page. */
function firstThatPasses(
  base: Partial<CheckedTool>,
  names: string[],
  descriptions: string[],
  others: CheckedTool[],
): CheckedTool | undefined {
  const numbered = `${names.at(-1)}_${others.length}`;
  const tools = [...names, numbered]
    .filter((name) => !others.some((other) => other.name === name))
    .flatMap((name) => descriptions.map((description) => ({ ...base, name, description })));
  return tools.find(
    (tool) =>
      !checkTools([...others, tool]).some(
        (finding) => finding.tool === tool.name || finding.code === 'too-many-tools',
      ),
  );
}

/** A tool and its markup, or the reason why the form gets none. */
function toolFor(
  candidate: FormCandidate,
  probed: ProbedTool | undefined,
  survey: PageSurvey,
  others: CheckedTool[],
): [CheckedTool, string] | string {
  if (!probed) return 'Menupan cannot make a tool of it in its current state';
  if (probed.unfillable?.length) return `only a person can fill in ${probed.unfillable.join(', ')}`;
  const { key } = candidate.targeting;
  const properties = entriesOf(probed.inputSchema?.properties).filter(([name]) => name !== key);
  const params = properties
    .map(([name, schema]) => paramFor(name, schema))
    .filter((param) => param !== undefined);
  if (properties.length && !params.length) return 'it takes only secrets';
  if (!params.length && !candidate.button) return 'it has no field and no button';

  const fields = params.map(({ name }) => name);
  const choices = properties.flatMap(([, schema]) => (schema.enum ?? []).map(String));
  // A search may offer "cancelled" as a filter, while in any other form such a choice may be a command.
  const isSearch = isPlainSearch(candidate, fields, survey.origin) && !isDestructive(candidate, []);
  const asks = !isSearch && isDestructive(candidate, choices);
  const tool = firstThatPasses(
    { confirm: !isSearch, annotations: { readOnlyHint: isSearch } },
    namesFor(candidate, isSearch, fields),
    descriptionsFor(candidate, isSearch, fields, survey.title),
    others,
  );
  if (!tool) return 'an agent could not tell it from the other tools, or there are too many';
  const attributes = {
    name: tool.name,
    description: tool.description,
    ...candidate.targeting,
    readonly: isSearch,
    autosubmit: isSearch,
    consequential: asks,
    'result-from': survey.content ?? (isSearch && 'body'),
  };
  const query =
    isSearch && params.length === 1 && params[0]!.description ? { description: 'Words to look for' } : {};
  return [
    tool,
    tag(
      'webmcp-tool',
      attributes,
      params.map((param) => tag('webmcp-param', { ...param, ...query })),
    ),
  ];
}

/**
 * Writes a tool for each candidate, whose fields are at the same index of `probes`. `skipped` explains each
 * omission.
 */
export function suggestMarkup(
  survey: PageSurvey,
  candidates: FormCandidate[],
  probes: (ProbedTool | undefined)[],
): { markup: string[]; skipped: string[] } {
  const { content, search, hasSite, names } = survey;
  const isLandmark = content === 'main' || content === '[role=main]';
  const markup = hasSite ? [] : [tag('webmcp-site', { content: !isLandmark && content, search })];
  const tools: CheckedTool[] = [
    ...siteTools({ content: null, search }),
    ...names.map((name) => ({ name, description: '' })),
  ];
  const skipped: string[] = [];
  candidates.forEach((candidate, index) => {
    const made = toolFor(candidate, probes[index], survey, tools);
    if (typeof made === 'string') return void skipped.push(`${candidate.targeting.target}: ${made}.`);
    tools.push(made[0]);
    markup.push(made[1]);
  });
  return { markup, skipped };
}
