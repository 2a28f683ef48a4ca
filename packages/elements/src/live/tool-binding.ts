import { hub } from '../../../runtime/src/hub.js';
import { offer, withdraw } from '../../../runtime/src/registry.js';
import type { Tool } from '../../../runtime/src/tool.js';
import { asUsed, autosubmitFault, type Declaration, readDeclaration } from '../markup/declaration.js';
import { ineffectiveAttributes } from '../markup/attributes.js';
import { attr, closest, hasAttr, IGNORED, keywordAttr } from '../markup/dom.js';
import { MarkupFault } from '../markup/fault.js';
import { type Scripted, SOURCES } from '../markup/sources.js';
import { CLAIMED_DESCRIPTION, targetsOf } from '../markup/targets.js';
import { type LivePage, usedTool } from '../page/live-page.js';
import type { CallObserver, CallState } from '../sources/index.js';
import { FaultReporter } from './fault-reporter.js';

/** The parts of a `<webmcp-tool>` or `<webmcp-site>` that are not in its markup. A bare form has no owner. */
export interface Owner {
  states: CustomStateSet;
  /** Writes pending properties to their attributes, and returns the properties that have no attribute. */
  read(): Scripted;
}

const isGated = (name: string): boolean =>
  [...hub().gates].some((gate) => attr(gate, 'tool')?.trim() === name);

/** Keeps the tool of one `<webmcp-tool>` or named form in step with its markup. */
export class ToolBinding implements CallObserver {
  readonly element: Element;
  readonly owner?: Owner;
  /** Schedules the markup to be read again. */
  readonly invalidate: () => void;
  /** The elements that `target` matched, or else the forms or the button inside the tool. */
  targets: Element[] = [];
  /** The elements outside the tool that its last reading depended on. */
  consulted: Set<Element> = new Set();
  protected readonly faults: FaultReporter = new FaultReporter();
  /** The state of each call in progress. There can be several, because read-only calls overlap. */
  readonly #calls = new Map<object, CallState>();
  /** The call that keeps the tool offered until it ends, even if the page removes the markup. */
  #holder?: object;
  #hadTarget = false;
  #used?: Tool;
  #tool?: Tool;

  constructor(element: Element, invalidate: (binding: ToolBinding) => void, owner?: Owner) {
    this.invalidate = () => invalidate(this);
    this.element = element;
    this.owner = owner;
  }

  get isForm(): boolean {
    return !this.owner;
  }

  /** Whether `target` now matches different elements. Any change anywhere on the page can cause that. */
  hasOtherTargets(page: LivePage): boolean {
    if (this.isForm || !hasAttr(this.element, 'target')) return false;
    try {
      const targets = targetsOf(this.element, page);
      return (
        targets.length !== this.targets.length ||
        targets.some((target, index) => target !== this.targets[index])
      );
    } catch {
      // The selector is invalid, which `refresh` has already reported.
      return false;
    }
  }

  /** Reads the markup again, and offers or withdraws the tool. `isTargeted` says that another tool drives this form. */
  refresh(page: LivePage, isActive: boolean, isTargeted?: boolean): void {
    const { element } = this;
    const scripted = this.owner?.read();
    let declaration: Declaration<Element> | undefined;
    try {
      this.targets = isActive ? targetsOf(element, page) : [];
      this.targets.forEach(takeFormFromBrowser);
      const isAway = scripted
        ? hasAttr(element, 'disabled') && keywordAttr(element, 'disabled') !== 'false'
        : isTargeted || closest(element, 'webmcp-tool');
      if (isActive && !isAway && !closest(element, IGNORED))
        declaration = this.#withUsedTool(readDeclaration(element, this.targets, page, scripted));
      this.faults.report(declaration ? this.#warningsFor(declaration) : []);
    } catch (error) {
      if (error instanceof MarkupFault) this.faults.report([error]);
      else reportError(error);
    }
    // A form with widgets is offered only once their code has loaded, so that its first schema is already right.
    if (page.takeWidgetWait()?.then(this.invalidate, reportError)) return;
    if (declaration?.source || !this.#holder) this.#publish(declaration?.source && declaration);
  }

  /** Reacts to a registry change: the off switch, the removal of a duplicate, or the late arrival of a typed tool. */
  async followRegistry(): Promise<void> {
    if (this.owner && hasAttr(this.element, 'use') && usedTool(this.element) !== this.#used) {
      this.#used = usedTool(this.element);
      this.invalidate();
    }
    const slot = this.#tool && hub().slots.get(this.#tool.name);
    const isAccepted = await slot?.published?.accepted;
    this.#setState('registered', Boolean(isAccepted && this.#tool && slot!.offers[0] === this.#tool));
  }

  showState(call: object, state?: CallState): void {
    if (state) this.#calls.set(call, state);
    else this.#calls.delete(call);
    for (const name of ['waiting', 'running'] as const)
      this.#setState(name, [...this.#calls.values()].includes(name));
    if (state || this.#holder !== call) return;
    this.#holder = undefined;
    this.invalidate();
  }

  hold(call: object): void {
    this.#holder = call;
  }

  #setState(name: string, isOn: boolean): void {
    this.owner?.states[isOn ? 'add' : 'delete'](name);
  }

  /** For `use`, takes the typed function's descriptor and lets the element's attributes override it. */
  #withUsedTool(declaration: Declaration<Element>): Declaration<Element> {
    if (declaration.source !== 'typed') return declaration;
    const typed = (this.#used = usedTool(this.element));
    if (!typed) throw new MarkupFault('use', this.element, 'use');
    return { ...declaration, tool: { ...declaration.tool, ...asUsed(typed, declaration.tool) } };
  }

  /** Lists the faults that are worth logging but do not stop the tool from being offered. */
  #warningsFor(declaration: Declaration<Element>): MarkupFault[] {
    const { element, source, targets, tool } = declaration;
    // If the target has ever matched, the selector is not a typo, so its absence is not reported.
    this.#hadTarget ||= targets.length > 0;
    const lacksTarget = !source && hasAttr(element, 'target') && !this.#hadTarget;
    return [
      autosubmitFault(declaration, isGated(tool.name)),
      lacksTarget ? new MarkupFault('no-target', element, 'target') : undefined,
      ...ineffectiveAttributes(element, source && SOURCES[source].takes),
    ].filter((fault) => fault !== undefined);
  }

  #publish(declaration?: Declaration<Element>): void {
    if (this.#tool && this.#tool.name !== declaration?.tool.name) {
      withdraw(this.#tool);
      this.#tool = undefined;
      this.#setState('registered', false);
    }
    if (!declaration) return;
    const { element } = this;
    const { drives } = SOURCES[declaration.source!];
    const tool: Tool = (this.#tool = Object.assign(this.#tool ?? {}, declaration.tool, {
      element,
      exclusive: Boolean(drives),
      load: async () => (await import('../sources/index.js')).handlerFor(declaration, this),
    } satisfies Partial<Tool>));
    void offer(tool);
  }
}

/**
 * Stops the browser from making its own tool of a form. The browser ignores a form without `tooldescription`, so
 * that attribute is moved, and `toolname` stays for the page to change or remove.
 */
function takeFormFromBrowser(form: Element): void {
  const description = attr(form, 'tooldescription');
  if (description === null || !('agentInvoked' in SubmitEvent.prototype)) return;
  Element.prototype.setAttribute.call(form, CLAIMED_DESCRIPTION, description);
  Element.prototype.removeAttribute.call(form, 'tooldescription');
}
