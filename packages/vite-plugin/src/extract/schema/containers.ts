import type { JsonSchema } from '../../../../runtime/src/types.js';
import { alternativesOf, type ObjectShape, type Property, type Shape, type Value } from '../types/shape.js';
import type { Builder, Spot } from './builder.js';
import * as model from './generator.js';
import { annotate, uniqueId } from './model.js';

const EMPTY = {
  kind: 'unsupported',
  what: 'of a type that has no value (never)',
  fix: 'Mend the type, or make it optional',
} as const;

/** JSON has no `undefined`, and `JSON.stringify` treats a function like one. */
function isAbsent(shape: Shape, builder: Builder): boolean {
  if (shape.kind === 'unsupported') return builder.direction === 'output' && shape.cause === 'function';
  return shape.kind === 'undefined';
}

export function isVoid(shape: Shape, builder: Builder): boolean {
  return alternativesOf(shape).every((one) => one.kind === 'never' || isAbsent(one, builder));
}

function mayBeAbsent(shape: Shape, builder: Builder): boolean {
  return alternativesOf(shape).some((one) => isAbsent(one, builder));
}

function within(spot: Spot, step: string): Spot {
  return { ...spot, path: spot.path + step };
}

/** The model of a shape that is no union, before its tags. */
export function plainModel(builder: Builder, shape: Shape, spot: Spot): model.BaseType {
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
      return arrayModel(builder, shape, spot);
    case 'object':
      return objectModel(builder, shape, spot);
    case 'never':
    case 'undefined':
      return new model.NeverType();
    case 'unsupported':
      builder.faults.push({ ...spot, shape });
  }
  return new model.AnyType();
}

function arrayModel(builder: Builder, shape: Shape & { kind: 'array' }, spot: Spot): model.BaseType {
  const itemModel = (item: Value, step: string): model.BaseType => {
    const becomesNull = builder.direction === 'output' && mayBeAbsent(item.shape, builder);
    const members = [item, { shape: { kind: 'null' }, docs: [] } satisfies Value];
    const value: Value = becomesNull ? { shape: { kind: 'union', members }, docs: [] } : item;
    return builder.build(value, within(spot, step));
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

function objectModel(builder: Builder, shape: ObjectShape, spot: Spot): model.BaseType {
  const isInput = builder.direction === 'input';
  const properties = shape.properties.flatMap(
    (property) => propertyModel(builder, property, spot, shape) ?? [],
  );
  // A result may hold more than its type lists.
  let additional: model.BaseType | boolean = shape.open || !isInput;
  const keywords: JsonSchema = {};
  for (const { value, pattern, key } of shape.indexes) {
    if (isVoid(value.shape, builder)) continue;
    const type = builder.build(value, within(spot, '[key]'));
    if (pattern) {
      keywords.patternProperties = { ...keywords.patternProperties, [pattern]: builder.write(type) };
      continue;
    }
    additional = type;
    const names = key && !properties.length && builder.write(builder.build(key, within(spot, ' (its keys)')));
    if (names && Object.keys(names).length > 1) keywords.propertyNames = names;
  }
  return annotate(new model.ObjectType(uniqueId(), [], properties, additional), keywords);
}

function propertyModel(
  builder: Builder,
  property: Property,
  { path, declarations }: Spot,
  owner: ObjectShape,
): model.ObjectProperty | undefined {
  const { name, shape, declaration } = property;
  const spot = {
    path: path ? `${path}.${name}` : name,
    declarations: declaration ? [...declarations, declaration] : declarations,
  };
  const isInput = builder.direction === 'input';
  const optional = property.optional || mayBeAbsent(shape, builder) || (!isInput && shape.kind === 'any');
  if (isVoid(shape, builder)) {
    if (isInput && !optional) builder.faults.push({ ...spot, shape: EMPTY });
    if (!isInput || !owner.indexes.length) return undefined;
  }
  const type = builder.build(property, spot);
  const { default: fallback, minItems } = builder.write(type);
  // A rest parameter that is left out is an empty array.
  const isRequired = (!optional || Boolean(property.rest && minItems)) && fallback === undefined;
  // The generator takes one pair of quotes off a name.
  return new model.ObjectProperty(`"${name}"`, type, isRequired);
}
