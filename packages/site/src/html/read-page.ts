import { ineffectiveAttributes } from '../../../elements/src/markup/attributes.js';
import {
  autosubmitFault,
  type Declaration,
  readDeclaration,
} from '../../../elements/src/markup/declaration.js';
import { attr, collapseSpaces, hasAttr, IGNORED } from '../../../elements/src/markup/dom.js';
import { explainFault } from '../../../elements/src/markup/explain-fault.js';
import { MarkupFault } from '../../../elements/src/markup/fault.js';
import { readSiteSettings, siteTools } from '../../../elements/src/markup/site-settings.js';
import { SOURCES } from '../../../elements/src/markup/sources.js';
import { NAMED_FORM, targetsOf } from '../../../elements/src/markup/targets.js';
import { TOOL_NAME } from '../../../runtime/src/descriptor.js';
import { consentFor } from '../../../runtime/src/tool.js';
import type { Descriptor } from '../../../runtime/src/types.js';
import { parseDocument, type ParsedElement } from './parsed-element.js';
import { ParsedPage } from './parsed-page.js';

/** Counted from 1. */
export interface LineAndColumn {
  line: number;
  column: number;
}

/** Holds the author's own property names: `describe()` gives it as agents see it. */
export interface DeclaredTool extends Descriptor, LineAndColumn {
  /** It has a `<webmcp-confirm>` inside. */
  confirm: boolean;
  /** Something asks the person on each call: a dialog, or their own submit. */
  asks: boolean;
  /** The required fields of its form that only the person can fill in. */
  unfillable?: string[];
  unlisted: boolean;
  /** It is `disabled`, or waits for a script, a target or a typed function. */
  conditional: boolean;
  /** The typed function that supplies the schema, and the description if that is empty. */
  use?: string;
  /** A `<form toolname>` with no `<webmcp-tool>`. */
  bare: boolean;
  /** Its schema comes from a form's fields. */
  isForm: boolean;
}

export interface PageProblem extends LineAndColumn {
  severity: 'error' | 'warning';
  /** `toolautosubmit`, `name`, `description`, `duplicate` or `markup`. */
  code: string;
  message: string;
}

export interface PageReading {
  tools: DeclaredTool[];
  problems: PageProblem[];
  /** The names that a `<webmcp-confirm tool>` gates. */
  gated: string[];
  /** The page has markup that needs `menupan/elements`, in a `<template>` too. */
  usesElements: boolean;
}

/** The tools that a page's HTML declares, read with the same code as in the browser. */
export function readPage(html: string): PageReading {
  const reading: PageReading = {
    tools: [],
    problems: [],
    gated: [],
    usesElements: /<webmcp-(tool|site|confirm|panel)[\s/>]|\stoolname\s*=/i.test(html),
  };
  if (!reading.usesElements) return reading;
  const document = parseDocument(html);
  const page = new ParsedPage(document);
  const elements = document.descendants(true);
  const find = (selector: string): ParsedElement[] => elements.filter((element) => element.matches(selector));
  reading.usesElements = holdsOurMarkup(document);
  reading.gated = [
    ...new Set(find('webmcp-confirm[tool]').map((gate) => collapseSpaces(attr(gate, 'tool')))),
  ];

  const report = (
    { line, column }: LineAndColumn,
    code: string,
    message: string,
    severity: PageProblem['severity'] = 'error',
  ): void => void reading.problems.push({ severity, code, message, line, column });
  const reportFault = (fault: MarkupFault, severity?: PageProblem['severity']): void =>
    report(
      fault.element as ParsedElement,
      fault.code === 'autosubmit' ? 'toolautosubmit' : 'markup',
      explainFault(fault),
      severity,
    );
  const wrapped = new Set<ParsedElement>();
  const names = new Set<string>();

  const addSite = (site: ParsedElement): void => {
    for (const idle of ineffectiveAttributes(site)) reportFault(idle, 'warning');
    for (const tool of siteTools(readSiteSettings(site))) {
      if (names.has(tool.name))
        report(
          site,
          'duplicate',
          `<webmcp-site>: this page has a tool named ${tool.name} already. Rename that tool, or keep one <webmcp-site>.`,
        );
      else reading.tools.push({ ...toPageTool({ element: site, tool }, reading.gated), conditional: false });
      names.add(tool.name);
    }
  };

  for (const element of [...find('webmcp-tool'), ...find(NAMED_FORM), ...find('webmcp-site')]) {
    const isBare = element.localName === 'form';
    if (element.closest(IGNORED) || (isBare && (wrapped.has(element) || element.closest('webmcp-tool'))))
      continue;
    try {
      if (element.localName === 'webmcp-site') {
        addSite(element);
        continue;
      }
      const targets = targetsOf(element, page);
      for (const target of targets) wrapped.add(target);
      const declaration = readDeclaration(element, targets, page);
      const tool = toPageTool(declaration, reading.gated);
      const isGated = [tool.name, ...targets.map((target) => attr(target, 'toolname'))].some((name) =>
        reading.gated.includes(name!),
      );
      const fault = autosubmitFault(declaration, isGated);
      if (fault) reportFault(fault);
      for (const idle of ineffectiveAttributes(
        element,
        declaration.source && SOURCES[declaration.source].takes,
      ))
        reportFault(idle, 'warning');
      // A script may yet add the target.
      if (
        !isBare &&
        !declaration.source &&
        !targets.length &&
        hasAttr(element, 'target') &&
        !hasAttr(element, 'disabled')
      )
        reportFault(new MarkupFault('no-target', element, 'target'), 'warning');
      const refusal = refusalOf(tool, names);
      const tag = `<${element.localName} ${isBare ? 'toolname' : 'name'}=${JSON.stringify(tool.name)}>`;
      // A script may yet name and describe a tool that waits for one.
      if (refusal)
        report(element, refusal[0], `${tag}: ${refusal[1]}`, declaration.source ? 'error' : 'warning');
      if (!refusal) reading.tools.push(tool);
      if (!refusal && !tool.conditional) names.add(tool.name);
    } catch (error) {
      if (!(error instanceof MarkupFault)) throw error;
      reportFault(error);
    }
  }
  for (const list of [reading.tools, reading.problems])
    list.sort((a, b) => a.line - b.line || a.column - b.column);
  return reading;
}

function holdsOurMarkup(root: ParsedElement): boolean {
  return root
    .descendants()
    .some(
      (element) =>
        element.matches(`webmcp-tool,webmcp-site,webmcp-confirm,webmcp-panel,${NAMED_FORM}`) ||
        (element.content && holdsOurMarkup(element.content)),
    );
}

function toPageTool(
  { element, source, tool }: Pick<Declaration<ParsedElement>, 'element' | 'source' | 'tool'>,
  gated: string[],
): DeclaredTool {
  const { timeout: _, defaultConsent: __, ...descriptor } = tool;
  const bare = element.localName === 'form';
  return {
    // Through JSON, as in the browser, so that no keyword is left undefined.
    ...JSON.parse(JSON.stringify(descriptor)),
    asks: consentFor(tool, gated.includes(tool.name)) !== undefined,
    unlisted: hasAttr(element, 'unlisted'),
    conditional: !source || (!bare && hasAttr(element, 'disabled')),
    ...(source === 'typed' && { use: collapseSpaces(attr(element, 'use')) }),
    bare,
    isForm: Boolean(tool.checkedSchema),
    line: element.line,
    column: element.column,
  };
}

function refusalOf(tool: DeclaredTool, taken: Set<string>): [code: string, message: string] | undefined {
  if (!TOOL_NAME.test(tool.name))
    return ['name', 'a name is 1 to 128 ASCII letters, digits, "_", "." or "-". Rename it.'];
  if (!tool.description && !tool.use)
    return ['description', 'it has no description. Add one that says what it does and when to use it.'];
  if (taken.has(tool.name) && !tool.conditional)
    return [
      'duplicate',
      'another tool on this page has the same name. Rename one, or put like forms in one <webmcp-tool key="field">.',
    ];
  return undefined;
}
