// What a page shows of its forms and content. This is gathered in the browser, and presses nothing.

export interface ButtonFacts {
  label: string;
  /** Finds it within its form. */
  selector: string;
  /** Its id, name, value and own action, which may say more than its label. */
  hints: string;
  method: string;
  action: string;
}

export interface FormFacts {
  /** Selectors that match it, the most stable first, each with the number of forms that it matches. */
  selectors: [selector: string, matches: number][];
  method: string;
  action: string;
  /** What it calls itself, or the heading before it. */
  title: string;
  /** Its id and name. */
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
  hasSite: boolean;
  /** The names of the tools that its markup has already. */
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
  const wordsIn = (element?: HTMLElement | null): string => {
    const isIgnored =
      element?.closest('[data-webmcp-ignore]') || element?.querySelector('[data-webmcp-ignore]');
    return isIgnored ? '' : (element?.innerText.trim().split('\n')[0] ?? '');
  };
  // A framework numbers its ids and hashes its classes anew with each page or build.
  const isStable = (text: string): boolean =>
    Boolean(text) && !/\d{3}|[-_/]\d|\d[a-z]+\d|^(css|sc|jsx|ember)-?|[:«]r|_r_/i.test(text);
  const having = (element: Element, name: string): string[] =>
    isStable(attr(element, name)) ? [`[${name}='${attr(element, name).replace(/['\\]/g, '\\$&')}']`] : [];
  const idOf = (element: Element): string[] =>
    isStable(attr(element, 'id')) ? [`#${CSS.escape(attr(element, 'id'))}`] : [];
  const classesOf = (element: Element): string[] =>
    attr(element, 'class')
      .split(/\s+/)
      .filter(isStable)
      .map((name) => `.${CSS.escape(name)}`);
  const pathTo = (element: Element, top?: Element): string => {
    const parent = element.parentElement!;
    const tag = CSS.escape(String(Reflect.get(Element.prototype, 'localName', element)));
    const own = `${tag}:nth-of-type(${[...parent.querySelectorAll(`:scope > ${tag}`)].indexOf(element) + 1})`;
    if (parent === top) return `form > ${own}`;
    return `${parent === document.body ? 'body' : (idOf(parent)[0] ?? pathTo(parent, top))} > ${own}`;
  };
  const addressOf = (address: string): string => URL.parse(address, document.baseURI)?.href ?? '';
  const controls = all('input,select,textarea,button') as HTMLInputElement[];
  const headings = all('h1,h2,h3,h4,legend').filter(isShown);

  const describeButton = (button: HTMLInputElement, others: Element[], form: Element): ButtonFacts => {
    const [name] = having(button, 'name');
    const choices = [
      ...idOf(button),
      ...(name ? [name, ...having(button, 'value').map((value) => name + value)] : []),
      ...having(button, 'type'),
      ...having(button, 'formaction'),
      button.localName,
      ...classesOf(button),
    ];
    const isOnly = (selector: string): boolean =>
      !others.some((other) => other !== button && other.matches(selector));
    return {
      label:
        attr(button, 'aria-label') || wordsIn(button) || attr(button, 'alt') || button.value || button.title,
      selector: choices.find(isOnly) ?? pathTo(button, form),
      hints: ['id', 'name', 'value'].map((hint) => attr(button, hint)).join(' '),
      method: (attr(button, 'formmethod') || attr(form, 'method') || 'get').toLowerCase(),
      action: addressOf(attr(button, 'formaction') || attr(form, 'action')),
    };
  };

  const describeForm = (form: HTMLElement): FormFacts => {
    const own = controls.filter((control) => control.form === form);
    const shown = own.filter(isShown);
    const around = form.parentElement!.closest('[id]');
    const selectors = [
      ...idOf(form),
      ...[...['name', 'role'].flatMap((name) => having(form, name)), ...classesOf(form)].map(
        (part) => `form${part}`,
      ),
      ...(/[?;]/.test(attr(form, 'action')) ? [] : having(form, 'action')).map((part) => `form${part}`),
      ...[...shown, ...own]
        .filter(({ name }) => !/[cx]srf|token|nonce/i.test(name))
        .flatMap((control) => having(control, 'name'))
        .slice(0, 8)
        .map((part) => `form:has(${part})`),
      ...(around ? idOf(around) : []).map((id) => `${id} form`),
      pathTo(form),
    ];
    const part = form.closest('header,footer,aside,nav,article,main') ?? document.body;
    const before = headings.findLast(
      (one) =>
        one.localName !== 'legend' &&
        part.contains(one) &&
        form.compareDocumentPosition(one) === Node.DOCUMENT_POSITION_PRECEDING,
    );
    // A heading further down names only a part of the form.
    const inside = headings.find(
      (one) =>
        form.contains(one) && shown[0]?.compareDocumentPosition(one) === Node.DOCUMENT_POSITION_PRECEDING,
    );
    const titles = [document.getElementById(attr(form, 'aria-labelledby')), inside, before];
    return {
      selectors: selectors.filter((one) => form.matches(one)).map((one) => [one, all(one).length]),
      method: (attr(form, 'method') || 'get').toLowerCase(),
      action: addressOf(attr(form, 'action')),
      title: attr(form, 'aria-label') || titles.map(wordsIn).find(Boolean) || '',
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
    title: wordsIn(headings.findLast(({ localName }) => localName === 'h1')) || document.title,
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
