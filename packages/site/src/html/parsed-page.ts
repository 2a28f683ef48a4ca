import { addTo, attr, type PageLookups } from '../../../elements/src/markup/dom.js';
import type { ParsedElement } from './parsed-element.js';

const NATIVE_CONTROL = /^(input|select|textarea|button)$/;
const HIDING_STYLE =
  /(^|;)\s*(display\s*:\s*none|visibility\s*:\s*hidden|opacity\s*:\s*0\s*(;|!|$)|(left|top|right)\s*:\s*-\d{3,})/i;

interface ElementIndex {
  id: Map<string, ParsedElement[]>;
  for: Map<string, ParsedElement[]>;
  controls: Map<ParsedElement | null | undefined, ParsedElement[]>;
}

/** Answers questions about a page from its HTML alone. Style sheets and scripts are not read. */
export class ParsedPage implements PageLookups {
  readonly #document: ParsedElement;
  readonly #indexes = new Map<ParsedElement, ElementIndex>();

  constructor(document: ParsedElement) {
    this.#document = document;
  }

  controlsOf(form: ParsedElement): ParsedElement[] {
    return this.#indexOf(form.root).controls.get(form) ?? [];
  }

  isStyledAway(element: ParsedElement): boolean {
    return HIDING_STYLE.test(attr(element, 'style') ?? '');
  }

  lookUp(near: ParsedElement, attribute: 'id' | 'for', value: string): ParsedElement[] {
    return this.#indexOf(near.root)[attribute].get(value) ?? [];
  }

  select(near: ParsedElement, selector: string): ParsedElement[] {
    const found = near.root.querySelectorAll(selector);
    return found.length ? found : this.#document.querySelectorAll(selector);
  }

  /** The build does not know which origin the site will have, so any address may be the site's own. */
  mayBeLocal(): boolean {
    return true;
  }

  #indexOf(root: ParsedElement): ElementIndex {
    let index = this.#indexes.get(root);
    if (index) return index;
    this.#indexes.set(root, (index = { id: new Map(), for: new Map(), controls: new Map() }));
    const elements = root.descendants();
    for (const element of elements) {
      const [id, labelled] = [attr(element, 'id'), element.localName === 'label' && attr(element, 'for')];
      if (id && !index.id.has(id)) index.id.set(id, [element]);
      if (labelled) addTo(index.for, labelled, element);
    }
    for (const control of elements.filter(isControl)) {
      const owner = attr(control, 'form');
      addTo(index.controls, owner === null ? control.closest('form') : index.id.get(owner)?.[0], control);
    }
    return index;
  }
}

/**
 * Only a browser knows whether a custom element is a form control, so the build assumes that a named one is.
 */
function isControl(element: ParsedElement): boolean {
  const tag = element.localName;
  return (
    NATIVE_CONTROL.test(tag) ||
    (tag.includes('-') && !/^webmcp-|icon$/.test(tag) && attr(element, 'name') !== null)
  );
}
