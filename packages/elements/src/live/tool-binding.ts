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

/** What a `<webmcp-tool>` adds to its markup. */
export interface Owner {
  states: CustomStateSet;
  /** Writes pending properties to their attributes, and returns those that have none. */
  read(): Scripted;
}

const isGated = (name: string): boolean =>
  [...hub().gates].some((gate) => attr(gate, 'tool')?.trim() === name);

/** Keeps the tool of one `<webmcp-tool>` or named form in step with its markup. */
export class ToolBinding implements CallObserver {
  readonly element: Element;
  readonly owner?: Owner;
  /** Has the markup read again, with the next batch. */
  readonly invalidate: () => void;
  /** What `target` matched, or the forms or button inside. */
  targets: Element[] = [];
  consulted: Set<Element> = new Set();
  protected readonly faults: FaultReporter = new FaultReporter();
  /** Read-only calls overlap, so a state lasts until the last of them leaves it. */
  readonly #calls = new Map<object, CallState>();
  /** The call that keeps the tool offered, even if the page removes it. */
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

  /** Whether `target` matches other elements than it did, which any change anywhere can cause. */
  hasOtherTargets(page: LivePage): boolean {
    if (this.isForm || !hasAttr(this.element, 'target')) return false;
    try {
      const targets = targetsOf(this.element, page);
      return (
        targets.length !== this.targets.length ||
        targets.some((target, index) => target !== this.targets[index])
      );
    } catch {
      // A bad selector has been reported.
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
    // A form with widgets is offered once their code has come, so that its schema is right from the start.
    if (page.takeWidgetWait()?.then(this.invalidate, reportError)) return;
    if (declaration?.source || !this.#holder) this.#publish(declaration?.source && declaration);
  }

  /** Follows the registry: the switch, a duplicate's removal, and a typed tool that the plugin supplies late. */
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

  /** With `use`, the tool is the typed function's, under what the element says of it. */
  #withUsedTool(declaration: Declaration<Element>): Declaration<Element> {
    if (declaration.source !== 'typed') return declaration;
    const typed = (this.#used = usedTool(this.element));
    if (!typed) throw new MarkupFault('use', this.element, 'use');
    return { ...declaration, tool: { ...declaration.tool, ...asUsed(typed, declaration.tool) } };
  }

  /** What is wrong with the markup, but does not keep the tool from being offered. */
  #warningsFor(declaration: Declaration<Element>): MarkupFault[] {
    const { element, source, targets, tool } = declaration;
    // A target that has come and gone was spelt right.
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
 * Takes a form from a browser that would make its own tool of it. Without a description the browser lets go,
 * and `toolname` stays for the page to change or remove.
 */
function takeFormFromBrowser(form: Element): void {
  const description = attr(form, 'tooldescription');
  if (description === null || !('agentInvoked' in SubmitEvent.prototype)) return;
  Element.prototype.setAttribute.call(form, CLAIMED_DESCRIPTION, description);
  Element.prototype.removeAttribute.call(form, 'tooldescription');
}
