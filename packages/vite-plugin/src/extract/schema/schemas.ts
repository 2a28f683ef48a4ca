import { replySchema } from '../../../../runtime/src/definition/reply-schema.js';
import type { JsonSchema } from '../../../../runtime/src/types.js';
import {
  alternativesOf,
  childrenOf,
  ENDLESS,
  type ObjectShape,
  type Shape,
  type Value,
} from '../types/shape.js';
import { Builder, type SchemaFault } from './builder.js';
import { distinctLosses } from './losses.js';
import type { Models } from './model.js';
import type { Converted } from './subset.js';

/** The schema of a tool's input: always a closed object, and never a `$ref`. */
export function inputSchemaOf(
  models: Models,
  input: Value & { shape: ObjectShape },
  path: string,
): Converted & Pick<Builder, 'faults' | 'losses'> {
  const builder = new Builder(models, 'input', input.shape);
  // A copy is no part of any recursion.
  const type = builder.build({ shape: { ...input.shape }, docs: input.docs }, { path, declarations: [] });
  const { schema, marks } = builder.finish(type);
  schema.properties ??= {};
  if ('default' in schema) delete schema.default;

  const losses = distinctLosses(builder.losses);
  const endless = builder.faults.find((fault) => 'shape' in fault && fault.shape === ENDLESS);
  if (!endless) return { schema, marks, losses, faults: builder.faults };
  // It is met at thousands of places, none of which is the cause.
  const parameter = {
    path: /^[^.[]*/.exec(endless.path)![0],
    declarations: endless.declarations.slice(0, path ? 0 : 1),
  };
  const others = builder.faults.filter((fault) => !('shape' in fault) || fault.shape !== ENDLESS);
  return { schema, marks, losses, faults: [{ ...parameter, shape: ENDLESS }, ...others] };
}

/** The schema of the envelope that holds a function's result. */
export function outputSchemaOf(models: Models, result: Value): { schema: JsonSchema; faults: SchemaFault[] } {
  const isVoid = alternativesOf(result.shape).every(({ kind }) => kind === 'undefined' || kind === 'never');
  if (isVoid) return { schema: replySchema(), faults: [] };

  let builder: Builder;
  let value = result;
  // A result that is too large to describe in full is described less deeply.
  for (let depth = 3; ; depth--) {
    builder = new Builder(models, 'output', value.shape);
    const type = builder.build(value, { path: 'result', declarations: [] });
    if (!builder.isTooLarge) {
      const { $defs, ...described } = builder.finish(type).schema;
      return {
        schema: { ...replySchema(described), ...($defs && { $defs }) },
        faults: builder.faults,
      };
    }
    value = cut(result, depth);
  }
}

/** The value with everything below `depth` levels left open. */
function cut<Kind extends Value>(value: Kind, depth: number): Kind {
  const { shape } = value;
  if (!childrenOf(shape).length) return value;
  const below = <Child extends Value>(child: Child): Child => cut(child, depth - 1);
  let shallow: Shape = { kind: 'any' };
  if (depth < 0) return { ...value, shape: shallow };
  if (shape.kind === 'union') {
    shallow = { kind: 'union', members: shape.members.map((member) => cut(member, depth)) };
  } else if (shape.kind === 'array' && depth) {
    shallow = { kind: 'array', elements: shape.elements.map(below), rest: shape.rest && below(shape.rest) };
  } else if (shape.kind === 'object') {
    shallow = { kind: 'object', properties: depth ? shape.properties.map(below) : [], indexes: [] };
  }
  return { ...value, shape: shallow };
}
