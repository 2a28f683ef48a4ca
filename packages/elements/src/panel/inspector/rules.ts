import type { JsonSchema } from '../../../../runtime/src/types.js';

const WORDING: Record<string, (value: string) => string> = {
  format: (format) => format,
  minimum: (bound) => `at least ${bound}`,
  exclusiveMinimum: (bound) => `more than ${bound}`,
  maximum: (bound) => `at most ${bound}`,
  exclusiveMaximum: (bound) => `less than ${bound}`,
  multipleOf: (step) => `in steps of ${step}`,
  minLength: (length) => `length at least ${length}`,
  maxLength: (length) => `length at most ${length}`,
  minItems: (length) => `length at least ${length}`,
  maxItems: (length) => `length at most ${length}`,
  pattern: (pattern) => `matches ${pattern}`,
};

/** Puts a property's type, format and bounds into words, such as "integer, at least 1, at most 9, optional". */
export function rulesOf(schema: JsonSchema, isRequired: boolean): string {
  const type = [schema.type ?? []].flat().join(' | ');
  const rules = Object.entries(WORDING).map(
    ([keyword, word]) => schema[keyword] !== undefined && word(String(schema[keyword])),
  );
  return [type, ...rules, isRequired ? 'required' : 'optional'].filter(Boolean).join(', ');
}
