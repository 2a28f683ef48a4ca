import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { queryDeep } from '../../../../runtime/src/composed-tree.js';
import { readList, writeList } from '../../../../runtime/src/consent/stored-list.js';
import { sheet } from '../../../../runtime/src/consent/ui/theme.js';
import { DRAWER_HEIGHT, DRAWER_WIDTH, TAB_WIDTH, WIDE_WINDOW } from './styles.js';

const OPEN_KEY = 'menupan:inspector-open';
const CONTROLS = 'a,button,input,select,textarea,summary,label,iframe,[role=button],[contenteditable]';
/** The places along the edge that the tab tries, as a share of the window's height that lies above it. */
const TAB_PLACES = [0.5, 0.25, 0.75, 0.05, 0.95];

const roomForTab = sheet(`html { margin-right: ${TAB_WIDTH}px !important }`);
const roomForDrawer = sheet(`
@media (width >= ${WIDE_WINDOW}px) { html { margin-right: ${DRAWER_WIDTH}px !important } }
@media (width < ${WIDE_WINDOW}px) {
  html { padding-bottom: ${DRAWER_HEIGHT} !important; scroll-padding-bottom: ${DRAWER_HEIGHT} }
}`);

/**
 * Keeps the inspector off the page's controls. Closed, it is a tab on the right edge. Scrolling moves controls up
 * and down but never sideways, so an edge that is free stays free, and the tab never has to dodge.
 */
export class Dock implements ReactiveController {
  isOpen: boolean;
  readonly #host: ReactiveControllerHost & HTMLElement;
  readonly #layout = new ResizeObserver(() => requestAnimationFrame(this.#arrange));
  /** The window's width when a control was found at the edge. The page gives up that strip until the width changes. */
  #crowdedAt?: number;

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
    this.#layout.observe(document.documentElement);
    addEventListener('resize', this.#arrange);
  }

  hostUpdated(): void {
    this.#arrange();
  }

  hostDisconnected(): void {
    this.#layout.disconnect();
    removeEventListener('resize', this.#arrange);
    takeRoom(undefined);
  }

  readonly #arrange = (): void => {
    const tab = this.#host.querySelector<HTMLElement>('.launcher');
    if (!this.#host.isConnected) return;
    if (!tab) return takeRoom(this.isOpen ? roomForDrawer : undefined);
    takeRoom(this.#crowdedAt === innerWidth ? roomForTab : undefined);
    if (controlsBeside(tab).length) {
      this.#crowdedAt = innerWidth;
      takeRoom(roomForTab);
    }
    moveOff(tab, controlsBeside(tab));
  };
}

function takeRoom(room: CSSStyleSheet | undefined): void {
  const sheets = document.adoptedStyleSheets;
  const taken = sheets.find((one) => one === roomForTab || one === roomForDrawer);
  if (taken !== room)
    document.adoptedStyleSheets = [...sheets.filter((one) => one !== taken), ...(room ? [room] : [])];
}

/** The boxes of the controls that reach into the tab's strip, however far up or down the page they are. */
function controlsBeside(tab: HTMLElement): DOMRect[] {
  const { left, right } = tab.getBoundingClientRect();
  return queryDeep(CONTROLS)
    .filter((control) => control !== tab)
    .map((control) => control.getBoundingClientRect())
    .filter((box) => box.right > left && box.left < right);
}

/** A margin does not move a fixed control such as a chat button, so the tab takes another place on the edge. */
function moveOff(tab: HTMLElement, controls: DOMRect[]): void {
  const { top: now, height } = tab.getBoundingClientRect();
  const isFree = (top: number): boolean =>
    !controls.some((box) => box.bottom > top && box.top < top + height);
  if (isFree(now)) return;
  const place = TAB_PLACES.find((share) => isFree((innerHeight - height) * share));
  if (place) tab.style.setProperty('--place', String(place));
}
