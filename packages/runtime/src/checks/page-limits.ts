import type { CheckedTool, Finding } from './rule.js';

const LIGHTHOUSE_TOOLS = 40;
const CHATGPT_TOOLS = 100;
const CHATGPT_BYTES = 65_536;

const FIX = 'Offer each tool only where it is useful (@pages, @conditional), or merge tools that do one job.';

interface PageWeight {
  page?: string;
  tools: number;
  bytes: number;
}

/** Totals the tools and bytes of each page, including the tools that are on every page. */
function pageWeights(tools: readonly CheckedTool[]): PageWeight[] {
  const encoder = new TextEncoder();
  const shared: PageWeight = { tools: 0, bytes: 0 };
  const byPage = new Map<string, PageWeight>();
  const loadOf = (page: string): PageWeight =>
    byPage.get(page) ?? byPage.set(page, { page, tools: 0, bytes: 0 }).get(page)!;
  for (const { name, title, description, inputSchema, outputSchema, annotations, pages } of tools) {
    const json = JSON.stringify({ name, title, description, inputSchema, outputSchema, annotations });
    const bytes = encoder.encode(json).length;
    for (const load of pages?.map(loadOf) ?? [shared]) {
      load.tools++;
      load.bytes += bytes;
    }
  }
  const pages = [...byPage.values()];
  return [
    shared,
    ...pages.map((own) => ({ ...own, tools: own.tools + shared.tools, bytes: own.bytes + shared.bytes })),
  ];
}

/** Reports each exceeded limit once, on the page that exceeds it most. */
export function checkPageLimits(tools: readonly CheckedTool[], place?: string): Finding[] {
  const loads = pageWeights(tools);
  const most = (measure: 'tools' | 'bytes'): PageWeight =>
    loads.reduce((a, b) => (b[measure] > a[measure] ? b : a));
  const fullest = most('tools');
  const largest = most('bytes');
  const findings: Finding[] = [];
  if (fullest.tools > LIGHTHOUSE_TOOLS) {
    const limit =
      fullest.tools > CHATGPT_TOOLS
        ? `ChatGPT drops them all past ${CHATGPT_TOOLS}`
        : `Lighthouse warns above ${LIGHTHOUSE_TOOLS}`;
    findings.push({
      code: 'too-many-tools',
      place: fullest.page ?? place,
      message: `The page offers ${fullest.tools} tools; ${limit}.`,
      fix: FIX,
    });
  }
  if (largest.bytes > CHATGPT_BYTES) {
    findings.push({
      code: 'descriptors-too-large',
      place: largest.page ?? place,
      message: `The page's tools take ${largest.bytes} bytes to describe; ChatGPT drops them all past ${CHATGPT_BYTES}.`,
      fix: `Shorten long enums and descriptions. ${FIX}`,
    });
  }
  return findings;
}
