import { hub } from '../../../runtime/src/hub.js';
import { offer, withdraw } from '../../../runtime/src/registry.js';
import type { Tool } from '../../../runtime/src/tool.js';
import { emitReply } from '../events.js';
import {
  autosubmitFault,
  type Declaration,
  formName,
  readDeclaration,
  readFormSource,
  type Scripted,
  targetsOf,
} from '../markup/declaration.js';
import { closest, has, IGNORED, matches } from '../markup/dom.js';
import { Fault } from '../markup/fault.js';
import { browserHandlesForms, claim, isGated } from './claim.js';
import type { LivePage } from './live-page.js';

/** Loaded with the first call. */
let handlers: typeof import('../sources/handler.js') | undefined;

/** What a `<webmcp-tool>` adds to its markup. */
export interface Owner {
  states: CustomStateSet;
  /** Writes pending properties to their attributes, and returns those that have none. */
  read(): Scripted;
}

/** Keeps the tool of one `<webmcp-tool>` or named form in step with its markup. */
export class Binding {
  /** Reads every source but a single form. Each entry point sets it, as the drop-in script loads it on need. */
  static readOther: (
    binding: Binding,
    page: LivePage,
    scripted?: Scripted,
  ) => Declaration<Element> | undefined;

  readonly element: Element;
  readonly owner?: Owner;
  /** Has the markup read again, with the next batch. */
  readonly invalidate: () => void;
  declaration?: Declaration<Element>;
  /** What `target` matched, or the forms or button inside. */
  targets: Element[] = [];
  consulted: Set<Element> = new Set();
  /** A submission is under way, so the tool stays offered even if the page removes it. */
  held = false;
  #tool?: Tool;
  #reported?: string;

  constructor(element: Element, invalidate: (binding: Binding) => void, owner?: Owner) {
    this.invalidate = () => invalidate(this);
    this.element = element;
    this.owner = owner;
  }

  get isForm(): boolean {
    return !this.owner;
  }

  /** Whether `target` matches other elements than it did, which any change anywhere can cause. */
  lostTrack(page: LivePage): boolean {
    if (this.isForm || !has(this.element, 'target')) return false;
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

  /** Reads the markup again, and offers or withdraws the tool. */
  refresh(page: LivePage, isActive: boolean, isTargeted?: boolean): void {
    const { element } = this;
    const scripted = this.owner?.read();
    let declaration: Declaration<Element> | undefined;

    try {
      this.targets = isActive ? targetsOf(element, page) : [];
      const isWanted = isActive && (scripted ? !has(element, 'disabled') : this.#takeBareForm(isTargeted));
      if (scripted) this.targets.forEach(claim);
      if (isWanted && !closest(element, IGNORED)) {
        const form = readFormSource(element, this.targets, page, scripted);
        declaration = form
          ? readDeclaration(element, this.targets, form)
          : Binding.readOther(this, page, scripted);

        if (declaration) this.#report(autosubmitFault(declaration, isGated(declaration.tool.name)));
      }
    } catch (error) {
      this.#report(error);
    }
    if (declaration?.source || !this.held) this.#publish(declaration?.source && declaration);
  }

  /** Whether this form is a tool of its own that the browser will not, or must not, run. */
  #takeBareForm(isTargeted?: boolean): boolean {
    const form = this.element;
    const isWrapped = isTargeted || closest(form, 'webmcp-tool');
    if (
      isWrapped ||
      closest(form, IGNORED) ||
      isGated(formName(form)) ||
      matches(form, ':has(webmcp-confirm)')
    )
      claim(form);
    return !isWrapped && !(has(form, 'toolname') && browserHandlesForms());
  }

  #publish(declaration?: Declaration<Element>): void {
    this.declaration = declaration;
    if (this.#tool && this.#tool.name !== declaration?.tool.name) {
      withdraw(this.#tool);
      this.#tool = undefined;
      this.owner?.states.delete('registered');
    }
    if (!declaration) return;
    const { element } = this;
    const isForm = declaration.source!.includes('form');
    const tool: Tool = (this.#tool = Object.assign(this.#tool ?? {}, declaration.tool, {
      element,
      isForm,
      exclusive: isForm || declaration.source === 'button',
      load: async () => (handlers ??= await import('../sources/handler.js')).loadHandler(this),
      onReply: (reply) => emitReply(element, tool.name, reply),
    } satisfies Partial<Tool>));
    void offer(tool);
  }

  /** The switch and a duplicate's removal change this too. */
  async showRegistered(): Promise<void> {
    const slot = this.#tool && hub().slots.get(this.#tool.name);
    const isAccepted = await slot?.published?.accepted;
    this.owner?.states[isAccepted && this.#tool && slot!.offers[0] === this.#tool ? 'add' : 'delete'](
      'registered',
    );
  }

  #report(error: unknown): void {
    if (error && !(error instanceof Fault)) return reportError(error);
    const fault = error as Fault | undefined;
    const summary = fault && fault.code + fault.detail;
    if (summary === this.#reported) return;
    this.#reported = summary;
    if (fault)
      void import('./report.js').then(({ report }) => report(fault, () => this.#reported === summary));
  }
}
