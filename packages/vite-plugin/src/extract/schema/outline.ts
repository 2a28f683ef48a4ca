import { isObjectLiteralExpression, NodeFlags } from 'typescript/ast';
import type { Alternative, Outline } from '../../../../runtime/src/typed/result/outline.js';
import { alternativesOf, ANY, type ObjectShape, type Shape } from '../types/shape.js';

/**
 * Returns the table by which the runtime trims a result to its declared type. Undefined means that it may
 * hold anything.
 */
export function resultOutline(result: Shape): Outline | undefined {
  const outline: Outline = [];
  const entries = new Map<Shape | string, number>();

  const entryOf = (shape: Shape): number => {
    const key = /^(string|number|boolean)$/.test(shape.kind) ? shape.kind : shape;
    if (!entries.has(key)) {
      entries.set(key, outline.push([]) - 1);
      outline[entries.get(key)!] = alternativesOf(shape).map(alternativeOf);
    }
    return entries.get(key)!;
  };

  const alternativeOf = (shape: Shape): Alternative => {
    switch (shape.kind) {
      case 'literal':
        return { literal: shape.value };
      case 'array':
        return {
          items: shape.elements.map((element) => entryOf(element.shape)),
          rest: shape.rest && entryOf(shape.rest.shape),
        };
      case 'object': {
        const others = shape.indexes.map(({ pattern = '', value }): [string, number] => [
          pattern,
          entryOf(value.shape),
        ]);
        if (isOpenEnded(shape)) others.push(['', entryOf(ANY)]);
        return {
          fields: Object.fromEntries(shape.properties.map((field) => [field.name, entryOf(field.shape)])),
          required: shape.properties.filter(({ optional }) => !optional).map(({ name }) => name),
          ...(others.length > 0 && { others }),
        };
      }
      case 'date':
        return 'string';
      case 'any':
      case 'string':
      case 'number':
      case 'boolean':
      case 'null':
        return shape.kind;
      default:
        return 'undefined';
    }
  };

  entryOf(result);
  return outline[0]!.includes('any') ? undefined : outline;
}

/** Whether a shape was inferred from an object literal in JavaScript, to which later code may add keys. */
function isOpenEnded({ properties }: ObjectShape): boolean {
  return (
    properties.length > 0 &&
    properties.every(
      ({ declaration: node }) =>
        node && node.flags & NodeFlags.JavaScriptFile && isObjectLiteralExpression(node.parent),
    )
  );
}
