import { replySchema } from '../../../../runtime/src/definition/reply-schema.js';
import type { JsonSchema } from '../../../../runtime/src/types.js';
import {
  alternativesOf,
  childrenOf,
  TOO_LARGE,
  type ObjectShape,
  type Shape,
  type Value,
} from '../types/shape.js';
import { SchemaBuilder, type SchemaFault } from './builder.js';
import { distinctLostRules } from './lost-rules.js';
import type { ModelCache } from './model.js';
import type { MarkedSchema } from './subset.js';

/** Builds the schema of a tool's input. Its root is always a closed object, and never a `$ref`. */
export function inputSchemaOf(
  models: ModelCache,
  input: Value & { shape: ObjectShape },
  path: string,
): MarkedSchema & Pick<SchemaBuilder, 'faults' | 'lostRules'> {
  const builder = new SchemaBuilder(models, 'input', input.shape);
  // The root shape is copied, so that it is written in place even if its type is recursive.
  const type = builder.build({ shape: { ...input.shape }, docs: input.docs }, { path, declarations: [] });
  const { schema, marks } = builder.finish(type);
  schema.properties ??= {};
  if ('default' in schema) delete schema.default;

  const lostRules = distinctLostRules(builder.lostRules);
  const endless = builder.faults.find((fault) => 'shape' in fault && fault.shape === TOO_LARGE);
  if (!endless) return { schema, marks, lostRules, faults: builder.faults };
  // A type that is too large fails at thousands of places, so it is reported once, at its parameter.
  const parameter = {
    path: /^[^.[]*/.exec(endless.path)![0],
    declarations: endless.declarations.slice(0, path ? 0 : 1),
  };
  const others = builder.faults.filter((fault) => !('shape' in fault) || fault.shape !== TOO_LARGE);
  return { schema, marks, lostRules, faults: [{ ...parameter, shape: TOO_LARGE }, ...others] };
}

/** Builds the schema of a tool's reply, which is the envelope around the function's result. */
export function outputSchemaOf(
  models: ModelCache,
  result: Value,
): { schema: JsonSchema; faults: SchemaFault[] } {
  const isVoid = alternativesOf(result.shape).every(({ kind }) => kind === 'undefined' || kind === 'never');
  if (isVoid) return { schema: replySchema(), faults: [] };

  let builder: SchemaBuilder;
  let value = result;
  // A result that is too large to describe in full is described less deeply.
  for (let depth = 3; ; depth--) {
    builder = new SchemaBuilder(models, 'output', value.shape);
    const type = builder.build(value, { path: 'result', declarations: [] });
    if (!builder.isTooLarge) {
      const { $defs, ...described } = builder.finish(type).schema;
      return {
        schema: { ...replySchema(described), ...($defs && { $defs }) },
        faults: builder.faults,
      };
    }
    value = limitDepth(result, depth);
  }
}

/** Returns a copy of a value in which everything more than `depth` levels down may be anything. */
function limitDepth<Kind extends Value>(value: Kind, depth: number): Kind {
  const { shape } = value;
  if (!childrenOf(shape).length) return value;
  const below = <Child extends Value>(child: Child): Child => limitDepth(child, depth - 1);
  let shallow: Shape = { kind: 'any' };
  if (depth < 0) return { ...value, shape: shallow };
  if (shape.kind === 'union') {
    shallow = { kind: 'union', members: shape.members.map((member) => limitDepth(member, depth)) };
  } else if (shape.kind === 'array' && depth) {
    shallow = { kind: 'array', elements: shape.elements.map(below), rest: shape.rest && below(shape.rest) };
  } else if (shape.kind === 'object') {
    shallow = { kind: 'object', properties: depth ? shape.properties.map(below) : [], indexes: [] };
  }
  return { ...value, shape: shallow };
}
