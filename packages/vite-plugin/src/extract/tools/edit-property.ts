import type { Property, Shape, Value } from '../types/shape.js';

/**
 * Returns a copy of `value` with the property at `path` edited, in each alternative and array item that has
 * it. Shapes are shared between tools, so none is changed in place. It returns undefined if there is no such
 * property.
 */
export function editProperty<Kind extends Value>(
  value: Kind,
  path: string[],
  edit: (property: Property) => Property,
  seen: Shape[] = [],
): Kind | undefined {
  const { shape } = value;
  if (seen.includes(shape)) return undefined;
  const within = (child: Value): Value | undefined => editProperty(child, path, edit, [...seen, shape]);

  if (shape.kind === 'union') {
    const members = shape.members.map(within);
    if (!members.some(Boolean)) return undefined;
    return {
      ...value,
      shape: { ...shape, members: members.map((member, index) => member ?? shape.members[index]!) },
    };
  }
  if (shape.kind === 'array') {
    const rest = shape.rest && within(shape.rest);
    return rest && { ...value, shape: { ...shape, rest } };
  }
  // An unsupported type already has its error, so a `@param` line for one of its fields must not cause a
  // second.
  if (shape.kind === 'unsupported') return value;
  if (shape.kind !== 'object') return undefined;

  const [name, ...deeper] = path;
  const index = shape.properties.findIndex((property) => property.name === name);
  const property = shape.properties[index];
  const edited = property && (deeper.length ? editProperty(property, deeper, edit) : edit(property));
  return edited && { ...value, shape: { ...shape, properties: shape.properties.with(index, edited) } };
}
