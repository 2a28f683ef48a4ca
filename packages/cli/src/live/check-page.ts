import { setTimeout as delay } from 'node:timers/promises';
import { checkTools, type Finding } from '../../../runtime/src/checks/index.js';
import { type PageReading, readPageMarkup } from '../../../site/src/html/read-page.js';
import { markupFinding } from '../folder/read-site.js';
import type { Tab } from '../session/tab.js';
import type { PageTool } from '../testing/index.js';
import { visit, type VisitOptions } from '../visit.js';
import { checkOriginTrial } from './origin-trial.js';
import { type PageFacts, readFacts } from './page-facts.js';
import { watchRegistrations } from './registrations.js';
import { checkServedManifest } from './served-manifest.js';

/** A little longer than the elements wait before they report a name that matches no tool. */
const LATE_REPORT_MS = 3500;

/** ChatGPT's browser sees only what the top document's scripts register. */
function checkVisibility({ name: tool, frame, nativeForm }: PageTool, { hasElements }: PageFacts): Finding[] {
  if (frame !== undefined) {
    const message = `An iframe (${frame}) registers the tool, so ChatGPT cannot see it.`;
    return [{ code: 'iframe-tool', tool, message, fix: 'Register it in the top document.' }];
  }
  if (!nativeForm || hasElements) return [];
  const message = 'The tool is a bare <form toolname>, so ChatGPT cannot see it.';
  return [
    {
      code: 'bare-form',
      tool,
      message,
      fix: "Load Menupan's script, which registers the form where the browser does not.",
    },
  ];
}

function checkDescriptors(tools: PageTool[], facts: PageFacts, place: string): Finding[] {
  const subjects = tools.map((tool) => {
    const own = tool.frame ? undefined : facts.tools.get(tool.name);
    return {
      ...tool,
      confirm: tool.nativeForm ? !tool.nativeForm.autosubmit : own?.asks,
      unfillable: own?.unfillable,
      place: own?.source,
    };
  });
  // The browser writes "const" into the schema of its own forms, which is not the author's doing.
  const native = new Set(tools.filter((tool) => tool.nativeForm).map((tool) => tool.name));
  return checkTools(subjects, { place }).filter(
    ({ code, tool, message }) =>
      !(code === 'refused-schema' && native.has(tool!) && message.includes('"const"')),
  );
}

/** Loaded elements report wrong markup themselves. Without them, the HTML as served is judged. */
function checkUnloadedMarkup({ problems, tools }: PageReading, url: string): Finding[] {
  const unregistered = tools.filter((tool) => !tool.bare && !tool.conditional);
  return [
    ...problems.map((problem) => markupFinding(url, problem)),
    ...unregistered.map(({ name }) => ({
      code: 'registration-failed',
      tool: name,
      message: "The page has this <webmcp-tool>, but Menupan's elements did not load.",
      fix: 'Add the drop-in script or import "menupan/elements", and check its address and the CSP.',
    })),
  ];
}

function noTools(isSecure: boolean): Finding {
  return isSecure
    ? {
        code: 'no-tools',
        message: 'The page offers no tool.',
        fix: 'Check a page that has tools, and that they go to document.modelContext.',
      }
    : {
        code: 'no-tools',
        message: 'The page is not a secure context, so it has no WebMCP.',
        fix: 'Serve it over HTTPS.',
      };
}

async function examine(tab: Tab, registrationFindings: () => Promise<Finding[]>): Promise<Finding[]> {
  const { page } = tab;
  const isSecure = await page.evaluate(() => isSecureContext).catch(() => true);
  const tools = isSecure ? await tab.steadyTools() : [];
  const facts = await readFacts(page);
  if (facts.awaitsTool) await delay(LATE_REPORT_MS);
  const url = page.url();
  const served = readPageMarkup(await tab.response!.text().catch(() => ''));
  const listed = new Set(served.tools.filter((tool) => !tool.unlisted).map((tool) => tool.name));
  const offered = tools
    .filter((tool) => tool.frame === undefined)
    .map((tool) => {
      const own = facts.tools.get(tool.name);
      // A manifest covers neither register() nor markup that a script adds, and a typed tool may be @unlisted.
      const belongs = listed.has(tool.name) || !(own || tool.nativeForm);
      return { ...tool, isHtml: Boolean(own?.isHtml || tool.nativeForm), belongs };
    });
  const headerTokens = (await tab.response!.headerValues('origin-trial')).flatMap(
    (value) => value.match(/[^\s,"']+/g) ?? [],
  );

  const findings = [
    ...(await registrationFindings()),
    ...(facts.hasElements || !isSecure ? [] : checkUnloadedMarkup(served, url)),
    ...checkDescriptors(tools, facts, url),
    ...tools.flatMap((tool) => checkVisibility(tool, facts)),
    ...(isSecure ? await checkServedManifest(page, facts.manifestLink, offered) : []),
  ];
  if (!tools.length && !findings.length) findings.push(noTools(isSecure));
  findings.push(...checkOriginTrial(new URL(url), [...headerTokens, ...facts.trialTokens]));
  return findings.map((finding) => ({ ...finding, place: finding.place ?? url }));
}

/** Checks a page as it runs. No tool is called. */
export function checkPage(url: URL, options: VisitOptions): Promise<Finding[]> {
  let registrationFindings: () => Promise<Finding[]>;
  return visit(
    url,
    { ...options, prepare: async (page) => (registrationFindings = await watchRegistrations(page)) },
    (tab) => examine(tab, registrationFindings),
  );
}
