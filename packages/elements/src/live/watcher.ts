// One observer for all tools. It maps each change to the tools that it can affect, and refreshes them together.
import { findHost } from '../../../runtime/src/host.js';
import { hub } from '../../../runtime/src/hub.js';
import { hasPendingCall } from '../../../runtime/src/pending.js';
import { refreshRegistry } from '../../../runtime/src/registry.js';
import { NAMED_FORM } from '../markup/targets.js';
import { addTo, queryAll, attr, builtIn, matches } from '../markup/dom.js';
import { watchPersonsInput } from '../page/unsaved.js';
import { ToolBinding } from './tool-binding.js';
import { LivePage, type Root, rootOf, styleMatters } from '../page/live-page.js';

const FAR_REACHING = `${NAMED_FORM},[form],label[for],webmcp-confirm[tool],:not(:defined)`;

/** Longer than an action's timers are waited for, as this one may be set while an action runs. */
const STILL_MS = 4000;

/** Connected `<webmcp-tool>`s and named forms. */
const bindings = new Map<Node, ToolBinding>();
const stale = new Set<ToolBinding>();
/** The tools that read an element by reference: a target, a label, a `form=` control. */
const readers = new WeakMap<Node, ToolBinding[]>();
const ticking = new WeakMap<Node, ReturnType<typeof setTimeout>>();
const awaitedTags = new Set<string>();
let observer: MutationObserver | undefined;
let pending: Promise<void> | undefined;

function start(): void {
  observer = new MutationObserver(refreshStaleTools);
  observe(document);
  scanSubtree(document.documentElement);
  watchPersonsInput();
  hub().addEventListener('change', () => {
    for (const binding of bindings.values()) void binding.followRegistry();
  });
  void refreshRegistry();
  if (hasPendingCall()) import('../sources/index.js').then((calls) => calls.answerPendingCall(), reportError);
}

/** Has a tool read again, together with all else that changes in this task. */
export function invalidate(binding: ToolBinding): void {
  stale.add(binding);
  // Without a host nothing is read.
  if (findHost()) pending ??= Promise.resolve().then(() => refreshStaleTools());
}

/** Brings the tools up to date now. The first time, it starts following the page. */
export function refreshStaleTools(records: MutationRecord[] = []): void {
  if (!observer) start();
  for (const record of [...records, ...(observer?.takeRecords() ?? [])]) noteChange(record);
  const page = new LivePage();
  for (const binding of bindings.values()) if (binding.hasOtherTargets(page)) stale.add(binding);
  // Tools come first, as they decide which named forms are still bare.
  for (const binding of stale) if (!binding.isForm) refresh(binding, page);
  for (const binding of stale) if (binding.isForm) refresh(binding, page);
  stale.clear();
  // These are our own changes: claimed forms and reflected properties.
  observer?.takeRecords();
  pending = undefined;
}

function refresh(binding: ToolBinding, page: LivePage): void {
  const { element, targets, consulted } = binding;
  const isActive = builtIn(element, 'isConnected') && (!binding.isForm || matches(element, NAMED_FORM));
  if (isActive) {
    bindings.set(element, binding);
    observe(rootOf(element));
  } else bindings.delete(element);
  for (const node of consulted)
    readers.set(
      node,
      readers.get(node)!.filter((other) => other !== binding),
    );

  page.consulted = [];
  const isTargeted = readers.get(element)?.some((other) => !other.isForm && other.targets.includes(element));
  binding.refresh(page, isActive, isTargeted);
  binding.consulted = new Set([...page.consulted, ...binding.targets]);
  for (const node of binding.consulted) addTo(readers, node, binding);
  for (const target of [...targets, ...binding.targets])
    if (bindings.has(target)) stale.add(bindings.get(target)!);
}

function observe(root: Root): void {
  observer?.observe(root, { subtree: true, childList: true, attributes: true, characterDataOldValue: true });
}

/** Whether a change did no more than put other digits in a text, as a clock or a countdown does. */
function isTick({ type, target, oldValue, addedNodes, removedNodes }: MutationRecord): boolean {
  const nodes = [...removedNodes, ...addedNodes];
  const isSwap = nodes.length === 2 && addedNodes.length === 1 && nodes.every((node) => node instanceof Text);
  const texts =
    type === 'characterData'
      ? [oldValue, target.nodeValue]
      : isSwap
        ? nodes.map((node) => node.nodeValue)
        : [];
  const [before, after] = texts.map((text) => text!.replace(/\d+/g, '0'));
  return before !== undefined && before === after && !target.parentElement?.matches('select,optgroup,option');
}

function noteChange(record: MutationRecord): void {
  const { target, attributeName, addedNodes, removedNodes } = record;
  if (isTick(record)) {
    // The tools follow once the digits have stopped, so that a price is updated and a clock costs nothing.
    clearTimeout(ticking.get(target));
    return void ticking.set(target, setTimeout(invalidateAncestors, STILL_MS, target));
  }
  if (attributeName === 'class' || attributeName === 'style') {
    if (styleMatters.has(target)) invalidateAncestors(target);
    return;
  }
  invalidateAncestors(target);
  if (
    attributeName === 'data-webmcp-ignore' ||
    (attributeName === 'disabled' && target instanceof HTMLFieldSetElement)
  )
    scanSubtree(target);
  else if (attributeName && matches(target as Element, FAR_REACHING)) noteFarReaching(target as Element);
  addedNodes.forEach(scanSubtree);
  removedNodes.forEach(scanSubtree);
}

function invalidateReaders(node: Node): void {
  bindings.get(node)?.invalidate();
  readers.get(node)?.forEach(invalidate);
}

function invalidateAncestors(start: Node | null): void {
  for (let node = start; node; node = builtIn(node, 'parentNode')) invalidateReaders(node);
}

/** Looks through a subtree that came, went or changed as a whole, open shadow roots included. */
function scanSubtree(node: Node): void {
  if (!(node instanceof Element)) return;
  const touchesAny = bindings.size > 0;
  for (const element of [node, ...queryAll(node, '*')]) {
    if (touchesAny) invalidateReaders(element);
    const { shadowRoot } = element;
    if (!shadowRoot || !(shadowRoot instanceof ShadowRoot)) continue;
    observe(shadowRoot);
    shadowRoot.childNodes.forEach(scanSubtree);
  }
  if (matches(node, FAR_REACHING)) noteFarReaching(node);
  queryAll(node, FAR_REACHING).forEach(noteFarReaching);
}

/** Notes an element that acts at a distance. */
function noteFarReaching(element: Element): void {
  const tag = builtIn(element, 'localName');
  if (matches(element, NAMED_FORM)) {
    if (!bindings.has(element)) bindings.set(element, new ToolBinding(element, invalidate));
    invalidateReaders(element);
  } else if (tag === 'webmcp-confirm') bindings.forEach(invalidate);
  else if (bindings.size && element.isConnected)
    invalidateAncestors(rootOf(element).getElementById(attr(element, 'form') ?? attr(element, 'for')!));

  if (awaitedTags.has(tag) || !tag.includes('-') || customElements.get(tag)) return;
  // No observer sees an element become a control, or get its shadow root, when its tag is defined.
  awaitedTags.add(tag);
  void customElements.whenDefined(tag).then(() => scanSubtree(document.documentElement));
}
