/**
 * Keeps a value in `localStorage`, so that it outlasts a reload and is the same in every tab. A real shop would
 * keep it on its server.
 */
export class Store<State extends object> {
  readonly #key: string;
  readonly #views = new Set<(state: State) => void>();
  #state: State;

  constructor(key: string, empty: State) {
    this.#key = key;
    this.#state = empty;
    const load = (): void => this.#show({ ...empty, ...this.#stored() });
    load();
    addEventListener('storage', (event) => (event.key ?? key) === key && load());
    // A page that the Back button restores has missed what changed while it was away.
    addEventListener('pageshow', (event) => event.persisted && load());
  }

  get state(): State {
    return this.#state;
  }

  /** Calls `view` now, and after each change. */
  subscribe(view: (state: State) => void): void {
    this.#views.add(view);
    view(this.#state);
  }

  update(change: Partial<State>): void {
    this.#show({ ...this.#state, ...change });
    try {
      localStorage.setItem(this.#key, JSON.stringify(this.#state));
    } catch {
      // With storage blocked or full, the shop still works until the page is left.
    }
  }

  #stored(): Partial<State> {
    try {
      return JSON.parse(localStorage.getItem(this.#key) ?? '{}');
    } catch {
      return {};
    }
  }

  #show(state: State): void {
    this.#state = state;
    for (const view of this.#views) view(state);
  }
}
