import {
  type Alternative,
  asJsonSeesIt,
  entriesAt,
  isIterated,
  isListType,
  isLiteralType,
  isObject,
  type List,
  type Outline,
  type OutlineFields,
} from './outline.js';

type Container = List | OutlineFields;

/** Returns a function that picks the alternatives of a union that a value belongs to. */
export function createUnionReader(
  outline: Outline,
): (value: Record<string, unknown>, types: Container[]) => Container[] {
  const fits = createFits(outline);
  return (value, types) => {
    const fitting = types.filter((type) => fits(value, type));
    if (fitting.length) return fitting;
    // Real data often differs from its type. The discriminants, or else the keys, still show which alternative is
    // meant.
    const tagged = types.filter((type) => hasLiteralsOf(value, type, outline));
    const likely = tagged.length ? tagged : types;
    const scores = likely.map((type) =>
      requiredOf(type).reduce((sum, key) => sum + (key in value ? 1 : -1), 0),
    );
    const best = likely.filter((_, index) => scores[index] === Math.max(...scores));
    return best.length > 1 && !best.some(isListType) ? [sharedBy(best as OutlineFields[])] : best;
  };
}

/** Makes a type of the fields that all these types declare. Only those are safe to send when the type is unclear. */
function sharedBy(types: OutlineFields[]): OutlineFields {
  const shared = Object.entries(types[0]!.fields).filter(([key]) =>
    types.every((type) => entriesAt(type, key).length),
  );
  return { fields: Object.fromEntries(shared), required: [] };
}

/** Whether a type has required fields that take only literals, and the value matches all of them. */
function hasLiteralsOf(value: Record<string, unknown>, type: Container, outline: Outline): boolean {
  const verdicts = requiredOf(type).flatMap((key) => {
    const choices = outline[entriesAt(type, key)[0]!]!;
    return choices.every(isLiteralType) ? choices.some(({ literal }) => literal === value[key]) : [];
  });
  return verdicts.length > 0 && verdicts.every(Boolean);
}

function requiredOf(type: Container): string[] {
  return isListType(type) ? [] : type.required;
}

/** Returns a test of whether a value is of a type, at every depth. */
function createFits(outline: Outline): (value: unknown, type: Alternative) => boolean {
  const verdicts = new Map<Alternative, Map<unknown, boolean>>();
  const fitsAt = (item: unknown, type: Container, key: string): boolean =>
    entriesAt(type, key).every((entry) => outline[entry]!.some((one) => fits(asJsonSeesIt(item), one)));

  const fitsWithin = (value: Record<string, unknown>, type: Container): boolean => {
    if (isListType(type))
      return isIterated(value) && [...value].every((item, index) => fitsAt(item, type, String(index)));
    const fitsField = (key: string): boolean =>
      // Servers send `null` for what a type calls optional.
      (value[key] == null && !type.required.includes(key)) || fitsAt(value[key], type, key);
    return !Array.isArray(value) && [...Object.keys(value), ...type.required].every(fitsField);
  };

  function fits(value: unknown, type: Alternative): boolean {
    if (typeof type === 'string') return type === 'any' || type === kindOf(value);
    if (isLiteralType(type)) return value === type.literal;
    if (!isObject(value)) return false;
    const known = verdicts.get(type) ?? new Map<unknown, boolean>();
    verdicts.set(type, known);
    // A circular value is assumed to fit while it is being checked, which ends the recursion.
    if (!known.has(value)) known.set(value, true).set(value, fitsWithin(value, type));
    return known.get(value)!;
  }
  return fits;
}

function kindOf(value: unknown): string {
  if (value === null) return 'null';
  return typeof value === 'bigint' ? 'string' : typeof value;
}
