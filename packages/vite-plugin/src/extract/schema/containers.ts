import type { JsonSchema } from '../../../../runtime/src/types.js';
import { alternativesOf, type ObjectShape, type Property, type Shape, type Value } from '../types/shape.js';
import type { SchemaBuilder, ValueLocation } from './builder.js';
import * as model from './generator.js';
import { annotate, uniqueId } from './model.js';

const EMPTY = {
  kind: 'unsupported',
  what: 'of a type that has no value (never)',
  fix: 'Fix the type, or make it optional',
} as const;

/** Whether JSON leaves such a value out. It has no `undefined`, and `JSON.stringify` drops functions too. */
function isAbsent(shape: Shape, builder: SchemaBuilder): boolean {
  if (shape.kind === 'unsupported') return builder.direction === 'output' && shape.cause === 'function';
  return shape.kind === 'undefined';
}

/** Whether a shape has no value that JSON could hold. */
export function isVoid(shape: Shape, builder: SchemaBuilder): boolean {
  return alternativesOf(shape).every((one) => one.kind === 'never' || isAbsent(one, builder));
}

function mayBeAbsent(shape: Shape, builder: SchemaBuilder): boolean {
  return alternativesOf(shape).some((one) => isAbsent(one, builder));
}

function locationWithin(where: ValueLocation, step: string): ValueLocation {
  return { ...where, path: where.path + step };
}

/** Builds the model of a shape that is not a union. The caller adds its tags. */
export function nonUnionModel(builder: SchemaBuilder, shape: Shape, where: ValueLocation): model.BaseType {
  switch (shape.kind) {
    case 'string':
      return annotate(new model.StringType(true), shape.pattern ? { pattern: shape.pattern } : {});
    case 'date':
    case 'url':
      return new model.StringType();
    case 'number':
      return new model.NumberType();
    case 'boolean':
      return new model.BooleanType();
    case 'null':
      return new model.NullType();
    case 'literal':
      return new model.LiteralType(shape.value);
    case 'array':
      return arrayModel(builder, shape, where);
    case 'object':
      return objectModel(builder, shape, where);
    case 'never':
    case 'undefined':
      return new model.NeverType();
    case 'unsupported':
      builder.faults.push({ ...where, shape });
  }
  return new model.AnyType();
}

function arrayModel(
  builder: SchemaBuilder,
  shape: Shape & { kind: 'array' },
  where: ValueLocation,
): model.BaseType {
  const itemModel = (item: Value, step: string): model.BaseType => {
    const becomesNull = builder.direction === 'output' && mayBeAbsent(item.shape, builder);
    const members = [item, { shape: { kind: 'null' }, docs: [] } satisfies Value];
    const value: Value = becomesNull ? { shape: { kind: 'union', members }, docs: [] } : item;
    return builder.build(value, locationWithin(where, step));
  };
  const types = shape.elements.map((element, index) => {
    let type = itemModel(element, `[${index}]`);
    if (type instanceof model.NeverType) type = annotate(new model.AnyType(), { not: {} });
    if (element.label && !builder.write(type).description)
      type = annotate(type, { description: element.label });
    return element.optional ? new model.OptionalType(type) : type;
  });
  const rest = shape.rest && itemModel(shape.rest, '[]');
  if (!rest || rest instanceof model.NeverType) return new model.TupleType(types);
  const list = new model.ArrayType(rest);
  return types.length ? new model.TupleType([...types, new model.RestType(list)]) : list;
}

function objectModel(builder: SchemaBuilder, shape: ObjectShape, where: ValueLocation): model.BaseType {
  const isInput = builder.direction === 'input';
  const properties = shape.properties.flatMap(
    (property) => propertyModel(builder, property, where, shape) ?? [],
  );
  // A result's schema stays open to other keys, and an input's is closed unless its type allows any key.
  let additional: model.BaseType | boolean = shape.open || !isInput;
  const keywords: JsonSchema = {};
  for (const { value, pattern, key } of shape.indexes) {
    if (isVoid(value.shape, builder)) continue;
    const type = builder.build(value, locationWithin(where, '[key]'));
    if (pattern) {
      keywords.patternProperties = { ...keywords.patternProperties, [pattern]: builder.write(type) };
      continue;
    }
    additional = type;
    const names =
      key && !properties.length && builder.write(builder.build(key, locationWithin(where, ' (its keys)')));
    if (names && Object.keys(names).length > 1) keywords.propertyNames = names;
  }
  return annotate(new model.ObjectType(uniqueId(), [], properties, additional), keywords);
}

function propertyModel(
  builder: SchemaBuilder,
  property: Property,
  { path, declarations }: ValueLocation,
  owner: ObjectShape,
): model.ObjectProperty | undefined {
  const { name, shape, declaration } = property;
  const where = {
    path: path ? `${path}.${name}` : name,
    declarations: declaration ? [...declarations, declaration] : declarations,
  };
  const isInput = builder.direction === 'input';
  const optional = property.optional || mayBeAbsent(shape, builder) || (!isInput && shape.kind === 'any');
  if (isVoid(shape, builder)) {
    if (isInput && !optional) builder.faults.push({ ...where, shape: EMPTY });
    if (!isInput || !owner.indexes.length) return undefined;
  }
  const type = builder.build(property, where);
  const { default: fallback, minItems } = builder.write(type);
  // A rest parameter that is left out is an empty array, so it is required only if it has `@minItems`.
  const isRequired = (!optional || Boolean(property.rest && minItems)) && fallback === undefined;
  // The generator strips one pair of quotes from a name, so a pair is added to keep the name's own.
  return new model.ObjectProperty(`"${name}"`, type, isRequired);
}
