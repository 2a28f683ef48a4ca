import { setTimeout as delay } from 'node:timers/promises';
import { checkTools, type Finding } from '../../../runtime/src/checks/index.js';
import { type PageReading, readPageMarkup } from '../../../site/src/html/read-page.js';
import { markupFinding } from '../folder/read-site.js';
import type { OfferedTool } from '../manifest-match.js';
import type { PageTool } from '../session/agent/transport.js';
import type { Tab } from '../session/tab.js';
import { visit, type VisitOptions } from '../visit.js';
import { checkOriginTrial } from './origin-trial.js';
import { type PageFacts, readFacts } from './page-facts.js';
import { watchRegistrations } from './registrations.js';
import { checkServedManifest } from './served-manifest.js';

/**
 * The elements wait up to 3 s before they report a missing tool or target, so the check waits a little
 * longer.
 */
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
      fix: "Load Menupan's script, which registers the form as a tool that ChatGPT can see.",
    },
  ];
}

function checkDescriptors(tools: PageTool[], facts: PageFacts, place: string): Finding[] {
  const subjects = tools.map((tool) => {
    const toolFacts = tool.frame ? undefined : facts.tools.get(tool.name);
    return {
      ...tool,
      confirm: tool.nativeForm ? !tool.nativeForm.autosubmit : toolFacts?.asks,
      unfillable: toolFacts?.unfillable,
      place: toolFacts?.source,
    };
  });
  // The browser writes "const" into the schema of its own forms, which is not the author's doing.
  const native = new Set(tools.filter((tool) => tool.nativeForm).map((tool) => tool.name));
  return checkTools(subjects, { place }).filter(
    ({ code, tool, message }) =>
      !(code === 'refused-schema' && native.has(tool!) && message.includes('"const"')),
  );
}

/**
 * Checks the served HTML of a page on which Menupan's elements did not load, and so could not report its
 * faults.
 */
function checkUnloadedMarkup({ problems, tools }: PageReading, url: string): Finding[] {
  const unregistered = tools.filter((tool) => !tool.bare && !tool.conditional);
  return [
    ...problems.map((problem) => markupFinding(url, problem)),
    ...unregistered.map(({ name }) => ({
      code: 'registration-failed',
      tool: name,
      message: "The page has this <webmcp-tool>, but Menupan's elements did not load.",
      fix: 'Add the drop-in script or import "menupan/elements", and check that its address is right and that the Content-Security-Policy allows it.',
    })),
  ];
}

function noTools(isSecure: boolean): Finding {
  return isSecure
    ? {
        code: 'no-tools',
        message: 'The page offers no tool.',
        fix: 'Give the address of a page that has tools, and make sure that it registers them with document.modelContext.',
      }
    : {
        code: 'no-tools',
        message: 'The page is not a secure context, so it has no WebMCP.',
        fix: 'Serve it over HTTPS.',
      };
}

/**
 * The top document's tools, prepared for comparison with the manifest. `served` is read from the server's
 * HTML.
 */
function offeredTools(tools: PageTool[], facts: PageFacts, served: PageReading): OfferedTool[] {
  const listedInHtml = new Set(served.tools.filter((tool) => !tool.unlisted).map((tool) => tool.name));
  return tools
    .filter((tool) => tool.frame === undefined)
    .map((tool) => {
      const toolFacts = facts.tools.get(tool.name);
      // Menupan's manifest rightly omits tools from register(), from markup that a script adds, and with
      // @unlisted. So a tool is required only if the served HTML has it, or if the site registered it without
      // Menupan.
      const mustBeListed = listedInHtml.has(tool.name) || !(toolFacts || tool.nativeForm);
      return { ...tool, isHtml: Boolean(toolFacts?.isHtml || tool.nativeForm), mustBeListed };
    });
}

async function trialTokensInHeaders(tab: Tab): Promise<string[]> {
  const headers = await tab.response!.headerValues('origin-trial');
  return headers.flatMap((header) => header.match(/[^\s,"']+/g) ?? []);
}

async function checkTab(tab: Tab, registrationFindings: () => Promise<Finding[]>): Promise<Finding[]> {
  const { page } = tab;
  const isSecure = await page.evaluate(() => isSecureContext).catch(() => true);
  const tools = isSecure ? await tab.waitForTools() : [];
  const facts = await readFacts(page);
  if (facts.mayReportLate) await delay(LATE_REPORT_MS);
  const url = page.url();
  const served = readPageMarkup(await tab.response!.text().catch(() => ''));
  const trialTokens = [...(await trialTokensInHeaders(tab)), ...facts.trialTokens];

  const findings = [
    ...(await registrationFindings()),
    ...(facts.hasElements || !isSecure ? [] : checkUnloadedMarkup(served, url)),
    ...checkDescriptors(tools, facts, url),
    ...tools.flatMap((tool) => checkVisibility(tool, facts)),
    ...(isSecure
      ? await checkServedManifest(page, facts.manifestLink, offeredTools(tools, facts, served))
      : []),
  ];
  if (!tools.length && !findings.length) findings.push(noTools(isSecure));
  findings.push(...checkOriginTrial(new URL(url), trialTokens));
  return findings.map((finding) => ({ ...finding, place: finding.place ?? url }));
}

/** Checks a page as it runs. No tool is called. */
export function checkPage(url: URL, options: VisitOptions): Promise<Finding[]> {
  let registrationFindings: () => Promise<Finding[]>;
  return visit(
    url,
    { ...options, prepare: async (page) => (registrationFindings = await watchRegistrations(page)) },
    (tab) => checkTab(tab, registrationFindings),
  );
}
