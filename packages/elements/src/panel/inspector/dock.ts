import { sheet } from '../../../../runtime/src/consent/ui/theme.js';

const OPEN_KEY = 'menupan:inspector-open';
const CONTROLS = 'a,button,input,select,textarea,summary,label,[role=button],webmcp-panel';
const MARGIN = 12;

/** The open drawer takes its room from the page, so that it covers none of it. */
const room = sheet(`
@media (width >= 800px) { html { margin-right: 400px !important } }
@media (width < 800px) { html { padding-bottom: 55dvh !important; scroll-padding-bottom: 55dvh } }
`);

export function makeRoom(open: boolean): void {
  const others = document.adoptedStyleSheets.filter((other) => other !== room);
  document.adoptedStyleSheets = open ? [...others, room] : others;
}

/** The drawer stays open over the reloads of a dev server. */
export function wasOpen(): boolean {
  try {
    return sessionStorage.getItem(OPEN_KEY) !== null;
  } catch {
    return false;
  }
}

export function keepOpen(open: boolean): void {
  try {
    if (open) sessionStorage.setItem(OPEN_KEY, '');
    else sessionStorage.removeItem(OPEN_KEY);
  } catch {
    // With storage blocked, each page starts closed.
  }
}

/** Puts the launcher in the first corner where it covers no control of the page. */
export function placeLauncher(launcher: HTMLElement, inspector: Element): void {
  const { width, height } = launcher.getBoundingClientRect();
  const { clientWidth } = document.documentElement;
  const controls = [...document.querySelectorAll(CONTROLS)]
    .filter((control) => control !== inspector)
    .map((control) => control.getBoundingClientRect());
  const isFree = (corner: string): boolean => {
    const x = corner.includes('left') ? MARGIN : clientWidth - MARGIN - width;
    const y = corner.includes('top') ? MARGIN : innerHeight - MARGIN - height;
    return !controls.some(
      (box) => box.right > x && box.left < x + width && box.bottom > y && box.top < y + height,
    );
  };
  launcher.dataset.corner =
    ['bottom right', 'bottom left', 'top right', 'top left'].find(isFree) ?? 'bottom right';
}
