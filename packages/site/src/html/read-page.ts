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

/** A position in a page's HTML. Both numbers are counted from 1. */
export interface LineAndColumn {
  line: number;
  column: number;
}

/**
 * A tool that a page's HTML declares. Its schema keeps the author's own field names, and `describe()` turns
 * it into what agents see.
 */
export interface DeclaredTool extends Descriptor, LineAndColumn {
  /** Whether the tool has a `<webmcp-confirm>` inside it. */
  confirm: boolean;
  /** Whether the person is involved in every call, through a dialog or by submitting the form themselves. */
  asks: boolean;
  /** The required fields of its form that only the person can fill in. */
  unfillable?: string[];
  unlisted: boolean;
  /**
   * Whether the page offers the tool only at times: it is `disabled`, or waits for a script, a target or a
   * typed function.
   */
  conditional: boolean;
  /** The name of the typed tool that supplies the schema, and also the description if the element has none. */
  use?: string;
  /** Whether the tool is a `<form toolname>` with no `<webmcp-tool>`. */
  bare: boolean;
  /** Whether the schema comes from a form's fields. */
  isForm: boolean;
}

export interface PageProblem extends LineAndColumn {
  severity: 'error' | 'warning';
  /** The kind of problem: `toolautosubmit`, `name`, `description`, `duplicate` or `markup`. */
  code: string;
  message: string;
}

export interface PageReading {
  tools: DeclaredTool[];
  problems: PageProblem[];
  /** The names of the tools that a `<webmcp-confirm tool>` asks consent for. */
  gated: string[];
  /** Whether the page needs `menupan/elements`. Markup inside a `<template>` counts too. */
  usesElements: boolean;
}

/** Reads the tools that a page's HTML declares, with the same code that the elements use in the browser. */
export function readPageMarkup(html: string): PageReading {
  if (!/<webmcp-(tool|site|confirm|panel)[\s/>]|\stoolname\s*=/i.test(html))
    return { tools: [], problems: [], gated: [], usesElements: false };
  return new MarkupReader(parseDocument(html)).read();
}

/** Collects the tools and the problems of one parsed page. */
class MarkupReader {
  readonly #document: ParsedElement;
  readonly #page: ParsedPage;
  readonly #elements: ParsedElement[];
  readonly #gated: string[];
  readonly #tools: DeclaredTool[] = [];
  readonly #problems: PageProblem[] = [];
  /** A `<form toolname>` that a `<webmcp-tool>` targets is part of that tool, and is not a second one. */
  readonly #targeted = new Set<ParsedElement>();
  /** The names of the tools that the page always offers, which no other tool may take. */
  readonly #takenNames = new Set<string>();

  constructor(document: ParsedElement) {
    this.#document = document;
    this.#page = new ParsedPage(document);
    this.#elements = document.descendants(true);
    this.#gated = [
      ...new Set(this.#find('webmcp-confirm[tool]').map((gate) => collapseSpaces(attr(gate, 'tool')))),
    ];
  }

  read(): PageReading {
    for (const element of ['webmcp-tool', NAMED_FORM, 'webmcp-site'].flatMap((kind) => this.#find(kind))) {
      const isPartOfAnother =
        element.localName === 'form' && (this.#targeted.has(element) || element.closest('webmcp-tool'));
      if (isPartOfAnother || element.closest(IGNORED)) continue;
      try {
        if (element.localName === 'webmcp-site') this.#addSite(element);
        else this.#addTool(element);
      } catch (error) {
        if (!(error instanceof MarkupFault)) throw error;
        this.#reportFault(error, 'error');
      }
    }
    const byPlace = (a: LineAndColumn, b: LineAndColumn): number => a.line - b.line || a.column - b.column;
    return {
      tools: this.#tools.toSorted(byPlace),
      problems: this.#problems.toSorted(byPlace),
      gated: this.#gated,
      usesElements: holdsOurMarkup(this.#document),
    };
  }

  #addSite(element: ParsedElement): void {
    for (const fault of ineffectiveAttributes(element)) this.#reportFault(fault, 'warning');
    for (const tool of siteTools(readSiteSettings(element))) {
      if (this.#takenNames.has(tool.name)) {
        const message = `<webmcp-site>: this page has a tool named ${tool.name} already. Rename that tool, or keep one <webmcp-site>.`;
        this.#report(element, { severity: 'error', code: 'duplicate', message });
      } else {
        this.#tools.push({ ...toDeclaredTool({ element, tool }, this.#gated), conditional: false });
        this.#takenNames.add(tool.name);
      }
    }
  }

  #addTool(element: ParsedElement): void {
    const targets = targetsOf(element, this.#page);
    for (const target of targets) this.#targeted.add(target);
    const declaration = readDeclaration(element, targets, this.#page);
    const tool = toDeclaredTool(declaration, this.#gated);
    this.#checkAttributes(declaration, targets);

    const problem = registrationProblem(tool, this.#takenNames);
    if (problem) {
      const [code, text] = problem;
      const tag = `<${element.localName} ${tool.bare ? 'toolname' : 'name'}=${JSON.stringify(tool.name)}>`;
      // A tool with no source is waiting for a script, which may also give it its name and description.
      const severity = declaration.source ? 'error' : 'warning';
      return this.#report(element, { severity, code, message: `${tag}: ${text}` });
    }
    this.#tools.push(tool);
    if (!tool.conditional) this.#takenNames.add(tool.name);
  }

  #checkAttributes(declaration: Declaration<ParsedElement>, targets: ParsedElement[]): void {
    const { element, source, tool } = declaration;
    const names = [tool.name, ...targets.map((target) => attr(target, 'toolname'))];
    const isGated = names.some((name) => this.#gated.includes(name!));
    const autosubmit = autosubmitFault(declaration, isGated);
    if (autosubmit) this.#reportFault(autosubmit, 'error');
    for (const fault of ineffectiveAttributes(element, source && SOURCES[source].takes))
      this.#reportFault(fault, 'warning');
    const lacksTarget =
      element.localName !== 'form' && !source && !targets.length && hasAttr(element, 'target');
    // A missing target is only a warning, because a script may add it later.
    if (lacksTarget && !hasAttr(element, 'disabled'))
      this.#reportFault(new MarkupFault('no-target', element, 'target'), 'warning');
  }

  #find(selector: string): ParsedElement[] {
    return this.#elements.filter((element) => element.matches(selector));
  }

  #report({ line, column }: LineAndColumn, problem: Omit<PageProblem, keyof LineAndColumn>): void {
    this.#problems.push({ ...problem, line, column });
  }

  #reportFault(fault: MarkupFault, severity: PageProblem['severity']): void {
    const code = fault.code === 'autosubmit' ? 'toolautosubmit' : 'markup';
    this.#report(fault.element as ParsedElement, { severity, code, message: explainFault(fault) });
  }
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

function toDeclaredTool(
  { element, source, tool }: Pick<Declaration<ParsedElement>, 'element' | 'source' | 'tool'>,
  gated: string[],
): DeclaredTool {
  const { timeout: _, defaultConsent: __, ...descriptor } = tool;
  const bare = element.localName === 'form';
  return {
    // The round trip through JSON drops undefined keywords, as registering does in the browser.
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

/** Says why a browser would refuse to register this tool, if it would. */
function registrationProblem(
  tool: DeclaredTool,
  taken: Set<string>,
): [code: string, message: string] | undefined {
  if (!TOOL_NAME.test(tool.name))
    return ['name', 'a name is 1 to 128 ASCII letters, digits, "_", "." or "-". Rename it.'];
  if (!tool.description && !tool.use)
    return ['description', 'it has no description. Add one that says what it does and when to use it.'];
  if (taken.has(tool.name) && !tool.conditional)
    return [
      'duplicate',
      'another tool on this page has the same name. Rename one, or put repeated forms in one <webmcp-tool key="field">.',
    ];
  return undefined;
}
