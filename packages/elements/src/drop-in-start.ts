// What the drop-in script loads where there is WebMCP.
import { defineElements } from './define-elements.js';
import { Binding } from './live/binding.js';

const waiting = new Set<Binding>();

// A page that has only forms never loads the rest. If loading fails, the next change tries again.
Binding.readOther = (binding) => {
  waiting.add(binding);
  void import('./live/other-sources.js').then(({ readOtherDeclaration }) => {
    Binding.readOther = readOtherDeclaration;
    for (const other of waiting) other.invalidate();
    waiting.clear();
  });
  return undefined;
};
defineElements();
