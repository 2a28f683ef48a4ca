// Gathers facts about a page's forms and content. It runs in the browser, and only reads.

export interface ButtonFacts {
  label: string;
  /** Selects the button within its form. */
  selector: string;
  /** The button's id, name and value, which may say more than its label. */
  hints: string;
  method: string;
  action: string;
}

export interface FormFacts {
  /** Selectors that match the form, the most stable first, each with the number of forms that it matches. */
  selectors: [selector: string, matches: number][];
  method: string;
  action: string;
  /** The form's own label or heading, or else the heading before it. */
  title: string;
  /** The form's id, or else its name, unless that looks generated. */
  hints: string;
  isShown: boolean;
  isTool: boolean;
  isSearchLandmark: boolean;
  /** The types of the controls that a person sees. */
  types: string[];
  hidden: [name: string, value: string][];
  buttons: ButtonFacts[];
}

export interface PageSurvey {
  origin: string;
  title: string;
  forms: FormFacts[];
  /** The selector of the main content, if the page has such a part. */
  content?: string;
  /** The folder of a Pagefind bundle that the page loads. */
  search?: string;
  /** The page already has a `<webmcp-site>`. */
  hasSite: boolean;
  /** The names of the tools that the page's markup already declares. */
  names: string[];
}

/** Runs in the page, so it uses nothing from outside itself. */
export function surveyPage(): PageSurvey {
  // A control named `id` or `action` shadows the property of its form.
  const attr = (element: Element, name: string): string =>
    Element.prototype.getAttribute.call(element, name) ?? '';
  const all = (selector: string): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(selector)];
  const isShown = (element: Element): boolean =>
    element.checkVisibility({ visibilityProperty: true }) &&
    element.getBoundingClientRect().right + scrollX > 0 &&
    !element.closest('[aria-hidden=true]');
  const firstLineOf = (element?: HTMLElement | null): string => {
    const isIgnored =
      element?.closest('[data-webmcp-ignore]') || element?.querySelector('[data-webmcp-ignore]');
    return isIgnored ? '' : (element?.innerText.trim().split('\n')[0] ?? '');
  };
  // Ids and classes that look generated are avoided, because a framework changes them with each page or
  // build.
  const isStable = (text: string): boolean =>
    Boolean(text) && !/\d{3}|[-_/]\d|\d[a-z]+\d|^(css|sc|jsx|ember)-?|[:«]r|_r_/i.test(text);
  const attributeSelector = (element: Element, name: string): string[] =>
    isStable(attr(element, name)) ? [`[${name}='${attr(element, name).replace(/['\\]/g, '\\$&')}']`] : [];
  const idSelector = (element: Element): string[] =>
    isStable(attr(element, 'id')) ? [`#${CSS.escape(attr(element, 'id'))}`] : [];
  const classSelectors = (element: Element): string[] =>
    attr(element, 'class')
      .split(/\s+/)
      .filter(isStable)
      .map((name) => `.${CSS.escape(name)}`);
  const positionSelector = (element: Element, top?: Element): string => {
    const parent = element.parentElement!;
    const tag = CSS.escape(String(Reflect.get(Element.prototype, 'localName', element)));
    const own = `${tag}:nth-of-type(${[...parent.querySelectorAll(`:scope > ${tag}`)].indexOf(element) + 1})`;
    if (parent === top) return `form > ${own}`;
    return `${parent === document.body ? 'body' : (idSelector(parent)[0] ?? positionSelector(parent, top))} > ${own}`;
  };
  const addressOf = (address: string): string => URL.parse(address, document.baseURI)?.href ?? '';
  const controls = all('input,select,textarea,button') as HTMLInputElement[];
  const headings = all('h1,h2,h3,h4,legend').filter(isShown);

  const describeButton = (button: HTMLInputElement, others: Element[], form: Element): ButtonFacts => {
    const [name] = attributeSelector(button, 'name');
    const choices = [
      ...idSelector(button),
      ...(name ? [name, ...attributeSelector(button, 'value').map((value) => name + value)] : []),
      ...attributeSelector(button, 'type'),
      ...attributeSelector(button, 'formaction'),
      button.localName,
      ...classSelectors(button),
    ];
    const isUnique = (selector: string): boolean =>
      !others.some((other) => other !== button && other.matches(selector));
    return {
      label:
        attr(button, 'aria-label') ||
        firstLineOf(button) ||
        attr(button, 'alt') ||
        button.value ||
        button.title,
      selector: choices.find(isUnique) ?? positionSelector(button, form),
      hints: ['id', 'name', 'value'].map((hint) => attr(button, hint)).join(' '),
      method: (attr(button, 'formmethod') || attr(form, 'method') || 'get').toLowerCase(),
      action: addressOf(attr(button, 'formaction') || attr(form, 'action')),
    };
  };

  const describeForm = (form: HTMLElement): FormFacts => {
    const own = controls.filter((control) => control.form === form);
    const shown = own.filter(isShown);
    const ancestorWithId = form.parentElement!.closest('[id]');
    const selectors = [
      ...idSelector(form),
      ...[...['name', 'role'].flatMap((name) => attributeSelector(form, name)), ...classSelectors(form)].map(
        (part) => `form${part}`,
      ),
      ...(/[?;]/.test(attr(form, 'action')) ? [] : attributeSelector(form, 'action')).map(
        (part) => `form${part}`,
      ),
      ...[...shown, ...own]
        .filter(({ name }) => !/[cx]srf|token|nonce/i.test(name))
        .flatMap((control) => attributeSelector(control, 'name'))
        .slice(0, 8)
        .map((part) => `form:has(${part})`),
      ...(ancestorWithId ? idSelector(ancestorWithId) : []).map((id) => `${id} form`),
      positionSelector(form),
    ];
    const part = form.closest('header,footer,aside,nav,article,main') ?? document.body;
    const before = headings.findLast(
      (one) =>
        one.localName !== 'legend' &&
        part.contains(one) &&
        form.compareDocumentPosition(one) === Node.DOCUMENT_POSITION_PRECEDING,
    );
    // A heading inside the form counts only above its first control. A later one names just a part of the
    // form.
    const inside = headings.find(
      (one) =>
        form.contains(one) && shown[0]?.compareDocumentPosition(one) === Node.DOCUMENT_POSITION_PRECEDING,
    );
    const titles = [document.getElementById(attr(form, 'aria-labelledby')), inside, before];
    return {
      selectors: selectors.filter((one) => form.matches(one)).map((one) => [one, all(one).length]),
      method: (attr(form, 'method') || 'get').toLowerCase(),
      action: addressOf(attr(form, 'action')),
      title: attr(form, 'aria-label') || titles.map(firstLineOf).find(Boolean) || '',
      hints: ['id', 'name'].map((name) => attr(form, name)).filter(isStable)[0] ?? '',
      isShown: shown.length > 0,
      isTool: Boolean(form.closest('webmcp-tool,[toolname]')) || targeted.includes(form),
      isSearchLandmark: Boolean(form.closest('search,[role=search]')),
      types: shown.map(({ type }) => type),
      hidden: own.filter(({ type }) => type === 'hidden').map(({ name, value }) => [name, value]),
      buttons: shown
        .filter(({ type }) => /submit|image/.test(type))
        .map((button) => describeButton(button, own, form)),
    };
  };

  const targeted = all('webmcp-tool[target]').flatMap((tool) =>
    CSS.supports(`selector(:is(${attr(tool, 'target')}))`) ? all(`:is(${attr(tool, 'target')})`) : [],
  );
  const bundle = all('script[src*=pagefind],link[href*=pagefind]')[0];
  return {
    origin: location.origin,
    title: firstLineOf(headings.findLast(({ localName }) => localName === 'h1')) || document.title,
    forms: all('form:not([data-webmcp-ignore],[data-webmcp-ignore] *)').map(describeForm),
    content: ['main', '[role=main]', '#content', '#main', '#main-content'].find((one) =>
      all(one).some(isShown),
    ),
    search:
      bundle &&
      new URL('.', addressOf(attr(bundle, 'src') || attr(bundle, 'href'))).href.replace(location.origin, ''),
    hasSite: all('webmcp-site').length > 0,
    names: all('webmcp-tool[name],[toolname]').map((tool) => attr(tool, 'toolname') || attr(tool, 'name')),
  };
}
