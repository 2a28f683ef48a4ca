import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { queryDeep } from '../../../../runtime/src/composed-tree.js';
import { readList, writeList } from '../../../../runtime/src/consent/stored-list.js';
import { sheet } from '../../../../runtime/src/consent/ui/theme.js';
import { DRAWER_HEIGHT, DRAWER_WIDTH, TAB_WIDTH, WIDE_WINDOW } from './styles.js';

const OPEN_KEY = 'menupan:inspector-open';
const CONTROLS = 'a,button,input,select,textarea,summary,label,iframe,[role=button],[contenteditable]';
/** No observer tells when overflowing content grows, so the page is also measured after each scroll. */
const LAYOUT_EVENTS = ['resize', 'scrollend'];
/** The places along the edge that the tab tries, as a share of the window's height that lies above it. */
const TAB_PLACES = [0.5, 0.25, 0.75, 0.05, 0.95];

const roomForTab = sheet(`html { margin-right: ${TAB_WIDTH}px !important }`);
const roomForDrawer = sheet('');

/**
 * Below the page, the room is an empty box that starts where the content ends. Padding would not do, as a page
 * whose height is fixed overflows it. The window is made to scroll, also where an app's shell forbids that.
 */
const drawerRules = (contentEnd: number): string => `
@media (width >= ${WIDE_WINDOW}px) { html { margin-right: ${DRAWER_WIDTH}px !important } }
@media (width < ${WIDE_WINDOW}px) {
  html { overflow-y: auto !important; scroll-padding-bottom: ${DRAWER_HEIGHT} }
  html::after { content: ''; position: absolute; top: ${contentEnd}px; width: 1px; height: ${DRAWER_HEIGHT} }
}`;

/**
 * Keeps the inspector off the page's controls. Closed, it is a tab on the right edge. Scrolling moves controls up
 * and down but never sideways, so an edge that is free stays free, and the tab keeps its place.
 */
export class Dock implements ReactiveController {
  isOpen: boolean;
  readonly #host: ReactiveControllerHost & HTMLElement;
  readonly #layout = new ResizeObserver(() => requestAnimationFrame(this.#arrange));
  /** The window's width when a control was found at the edge. The page gives up that strip until the width changes. */
  #crowdedAt?: number;
  #contentEnd?: number;

  constructor(host: ReactiveControllerHost & HTMLElement, startsOpen: boolean) {
    this.#host = host;
    this.isOpen = startsOpen || readList('sessionStorage', OPEN_KEY, () => true).length > 0;
    host.addController(this);
  }

  /** The choice is stored, so that the drawer stays open over reloads and navigations. */
  setOpen(isOpen: boolean): void {
    this.isOpen = isOpen;
    writeList('sessionStorage', OPEN_KEY, isOpen ? [{}] : []);
    this.#host.requestUpdate();
  }

  hostConnected(): void {
    this.#layout.observe(document.body);
    for (const type of LAYOUT_EVENTS) addEventListener(type, this.#arrange);
  }

  hostUpdated(): void {
    this.#arrange();
  }

  hostDisconnected(): void {
    this.#layout.disconnect();
    for (const type of LAYOUT_EVENTS) removeEventListener(type, this.#arrange);
    takeRoom(undefined);
  }

  readonly #arrange = (): void => {
    const tab = this.#host.querySelector<HTMLElement>('.launcher');
    if (!this.#host.isConnected) return;
    if (this.isOpen) return takeRoom(this.#measuredRoomForDrawer());
    if (!tab) return;
    takeRoom(this.#crowdedAt === innerWidth ? roomForTab : undefined);
    if (!controlsBeside(tab).length) return;
    this.#crowdedAt = innerWidth;
    takeRoom(roomForTab);
    moveOff(tab, controlsBeside(tab).filter(isFixed));
  };

  #measuredRoomForDrawer(): CSSStyleSheet {
    const { body } = document;
    const height = getComputedStyle(body).overflowY === 'visible' ? body.scrollHeight : body.offsetHeight;
    const contentEnd = Math.round(body.getBoundingClientRect().top + scrollY) + height;
    if (contentEnd !== this.#contentEnd) roomForDrawer.replaceSync(drawerRules(contentEnd));
    this.#contentEnd = contentEnd;
    return roomForDrawer;
  }
}

function takeRoom(room: CSSStyleSheet | undefined): void {
  const sheets = document.adoptedStyleSheets;
  const taken = sheets.find((one) => one === roomForTab || one === roomForDrawer);
  if (taken !== room)
    document.adoptedStyleSheets = [...sheets.filter((one) => one !== taken), ...(room ? [room] : [])];
}

/** The controls that reach into the tab's strip, however far up or down the page they are. */
function controlsBeside(tab: HTMLElement): Element[] {
  const { left, right } = tab.getBoundingClientRect();
  return queryDeep(CONTROLS).filter((control) => {
    const box = control.getBoundingClientRect();
    return control !== tab && box.right > left && box.left < right;
  });
}

function isFixed(element: Element): boolean {
  const parent = element.parentElement ?? (element.getRootNode() as ShadowRoot).host;
  return getComputedStyle(element).position === 'fixed' || (Boolean(parent) && isFixed(parent));
}

/** A margin does not move a fixed control such as a chat button, so the tab takes another place on the edge. */
function moveOff(tab: HTMLElement, controls: Element[]): void {
  const boxes = controls.map((control) => control.getBoundingClientRect());
  const { top: now, height } = tab.getBoundingClientRect();
  const isFree = (top: number): boolean => !boxes.some((box) => box.bottom > top && box.top < top + height);
  if (isFree(now)) return;
  const place = TAB_PLACES.find((share) => isFree((innerHeight - height) * share));
  if (place) tab.style.setProperty('--place', String(place));
}
