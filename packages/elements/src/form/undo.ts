import { type Control, controlsIn, enter, isSame, nameOf, type State, stateOf } from './controls.js';

type Snapshot = Map<Control, State>;

/** How to take back the last call's values, by form. */
const leftovers = new WeakMap<HTMLFormElement, () => void>();

function snapshot(form: HTMLFormElement): Snapshot {
  const controls = controlsIn(form).filter((control) => !control.matches('button,[type=hidden],[type=file]'));
  return new Map(controls.map((control) => [control, stateOf(control)]));
}

/** Takes back what the last call put in the form. What the person has changed since then stays. */
export function undoFill(form: HTMLFormElement): void {
  const undo = leftovers.get(form);
  leftovers.delete(form);
  undo?.();
}

/** Notes the form as it is. Call the returned function once it is filled, and `undoFill` can take that back. */
export function recordFill(form: HTMLFormElement): () => void {
  const before = snapshot(form);
  return () => {
    const filled = snapshot(form);
    leftovers.set(form, () => {
      // By name, as picking one radio button changes another.
      const edited = new Set(
        [...filled]
          .filter(([control, state]) => !isSame(stateOf(control), state))
          .map(([control]) => nameOf(control)),
      );
      for (const [control, state] of before) if (!edited.has(nameOf(control))) enter(control, state);
    });
  };
}
