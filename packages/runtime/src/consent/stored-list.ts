const VERSION = 1;

export type StorageName = 'localStorage' | 'sessionStorage';

/** The items of a stored `{ version, items }`. Blocked storage, damage or another version gives none. */
export function readList<T>(storage: StorageName, key: string, isItem: (item: Partial<T>) => boolean): T[] {
  try {
    const { version, items } = JSON.parse(window[storage].getItem(key) ?? '{}');
    return version === VERSION && items.every(isItem) ? items : [];
  } catch {
    return [];
  }
}

export function writeList(storage: StorageName, key: string, items: object[]): void {
  try {
    // Removing first means that a write which fails cannot leave a forgotten approval behind.
    window[storage].removeItem(key);
    if (items.length) window[storage].setItem(key, JSON.stringify({ version: VERSION, items }));
  } catch {
    // With storage blocked or full, nothing is kept, and the person is asked each time.
  }
}
