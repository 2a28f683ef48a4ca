import type { JsonSchema } from '../../../../runtime/src/types.js';
import { CONSTRAINTS } from '../comments/tag-names.js';
import type { Keyword } from '../comments/value-tags.js';
import { alternativesOf, type Shape } from '../types/shape.js';

const RANGES = [
  ['minimum', 'maximum'],
  ['exclusiveMinimum', 'maximum'],
  ['minimum', 'exclusiveMaximum'],
  ['exclusiveMinimum', 'exclusiveMaximum'],
  ['minLength', 'maxLength'],
  ['minItems', 'maxItems'],
  ['minProperties', 'maxProperties'],
] as const;

export function isConstraint({ name }: Keyword): boolean {
  return Object.hasOwn(CONSTRAINTS, name);
}

/** Whether a constraint has any effect on this shape, or on one of its alternatives. */
export function appliesTo({ name, value }: Keyword, shape: Shape): boolean {
  return alternativesOf(shape).some((one) => {
    if (one.kind === 'date') return name === 'format' && (value === 'date' || value === 'date-time');
    if (one.kind === 'url') return CONSTRAINTS[name] === 'string' && (name !== 'format' || value === 'uri');
    const kind = one.kind === 'literal' ? typeof one.value : one.kind;
    return kind === 'any' || kind === 'unsupported' || kind === CONSTRAINTS[name];
  });
}

/** Explains that a constraint is on the wrong kind of value. The text completes "parameter x …". */
export function wrongKindText({ name }: Keyword, shape: Shape): string {
  const kind = CONSTRAINTS[name]!;
  const has = (wanted: string): boolean => alternativesOf(shape).some((one) => one.kind === wanted);
  let fix = 'Remove the tag, or change the type.';
  if (has('array'))
    fix = 'Use @minItems or @maxItems for its length, or put the tag on a type alias for its items.';
  else if (has('date')) fix = 'A Date takes only "@format date" or "@format date-time".';
  else if (has('string') && kind === 'number')
    fix = 'Use @minLength, @maxLength or @pattern, or make it a number.';
  return `has @${name}, which applies only to ${kind}s. ${fix}`;
}

/** Adds constraints to `schema`, in place. All of them must hold, so the tighter of two bounds is kept. */
export function tighten(schema: JsonSchema, constraints: Pick<Keyword, 'name' | 'value'>[]): JsonSchema {
  for (const { name, value } of constraints) {
    const held = schema[name];
    if (value === false || held === value) continue;
    if (name === 'integer')
      Object.assign(
        schema,
        schema.type === 'number' ? { type: 'integer' } : schema.type ? {} : { multipleOf: 1 },
      );
    else if (held === undefined) schema[name] = value;
    else if (/^(min|exclusiveMin)/.test(name)) schema[name] = Math.max(held as number, value as number);
    else if (/^(max|exclusiveMax)/.test(name)) schema[name] = Math.min(held as number, value as number);
    else schema.allOf = [...(schema.allOf ?? []), { [name]: value }];
  }
  return schema;
}

/** Explains which two bounds no value can meet, if there are any. The text completes "parameter x …". */
export function contradictionText(schema: JsonSchema): string | undefined {
  for (const [lower, upper] of RANGES) {
    if (!(lower in schema && upper in schema)) continue;
    const least = schema[lower] as number;
    const most = schema[upper] as number;
    const isOpen = lower.startsWith('exclusive') || upper.startsWith('exclusive');
    if (least > most || (isOpen && least >= most)) {
      return `has @${lower} ${least} and @${upper} ${most}, which no value can meet. Change one of them.`;
    }
  }
  return undefined;
}
