// One mutation observer serves all tools. It maps each change to the tools that it can affect, and refreshes them
// together.
import { findHost } from '../../../runtime/src/host.js';
import { hub } from '../../../runtime/src/hub.js';
import { hasPendingCall } from '../../../runtime/src/pending.js';
import { refreshRegistry } from '../../../runtime/src/registry.js';
import { NAMED_FORM } from '../markup/targets.js';
import { addTo, attr, builtIn, matches, queryAll } from '../markup/dom.js';
import { watchPersonsInput } from '../page/unsaved.js';
import { ToolBinding } from './tool-binding.js';
import { LivePage, type Root, rootOf, styleMatters } from '../page/live-page.js';

/** Matches the elements that `noteFarReaching` handles. */
const FAR_REACHING = `${NAMED_FORM},[form],label[for],webmcp-confirm[tool],:not(:defined)`;

/**
 * How long a text's digits must stay the same before its tools are refreshed. An action waits for timers of up to 3
 * s, and this one may be set during an action, so it has to be longer.
 */
const STILL_MS = 4000;

/** The binding of each connected `<webmcp-tool>`, `<webmcp-site>` and named form. */
const bindings = new Map<Node, ToolBinding>();
const stale = new Set<ToolBinding>();
/** For each element, the tools that refer to it from elsewhere: as a target, a label or a `form=` control. */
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

/** Schedules a tool's markup to be read again, in one batch with the other changes of this task. */
export function invalidate(binding: ToolBinding): void {
  stale.add(binding);
  // In a browser without WebMCP, no markup is read.
  if (findHost()) pending ??= Promise.resolve().then(() => refreshStaleTools());
}

/** Reads the markup of every tool that changed. The first call starts observing the page. */
export function refreshStaleTools(records: MutationRecord[] = []): void {
  if (!observer) start();
  for (const record of [...records, ...(observer?.takeRecords() ?? [])]) noteChange(record);
  const page = new LivePage();
  for (const binding of bindings.values()) if (binding.hasOtherTargets(page)) stale.add(binding);
  // `<webmcp-tool>`s go first, because a named form that one of them targets is not a tool by itself.
  for (const binding of stale) if (!binding.isForm) refresh(binding, page);
  for (const binding of stale) if (binding.isForm) refresh(binding, page);
  stale.clear();
  // The refresh itself changed attributes of forms and elements. Those records are dropped to avoid a loop.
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

/** Whether a change only replaced the digits of a text, as a clock or a countdown does. */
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
    // Refreshing waits until the digits stop changing, so a new price is picked up but a clock causes no work.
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

/**
 * Finds the tools affected by a subtree that was added, removed or changed as a whole, including its open shadow
 * roots.
 */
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

/** Handles an element that can create a tool or affect one that it is not inside, such as a `<label for>`. */
function noteFarReaching(element: Element): void {
  const tag = builtIn(element, 'localName');
  if (matches(element, NAMED_FORM)) {
    if (!bindings.has(element)) bindings.set(element, new ToolBinding(element, invalidate));
    invalidateReaders(element);
  } else if (tag === 'webmcp-confirm') bindings.forEach(invalidate);
  else if (bindings.size && element.isConnected)
    invalidateAncestors(rootOf(element).getElementById(attr(element, 'form') ?? attr(element, 'for')!));

  if (awaitedTags.has(tag) || !tag.includes('-') || customElements.get(tag)) return;
  // Defining a tag can turn its elements into controls or give them shadow roots, and no observer reports that.
  awaitedTags.add(tag);
  void customElements.whenDefined(tag).then(() => scanSubtree(document.documentElement));
}
