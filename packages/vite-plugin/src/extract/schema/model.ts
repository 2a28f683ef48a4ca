import type { JsonSchema } from '../../../../runtime/src/types.js';
import { Formatter } from './formatter.js';
import { type BaseType, AnnotatedType } from './generator.js';
import type { SchemaMap } from './subset.js';
import { childrenOf, type Shape } from '../types/shape.js';

let lastId = 0;

/** The generator tells types apart by an id. Its own ids are hashes of the content, which are slow and may collide. */
export function uniqueId(): string {
  return `#${++lastId}`;
}

class Annotated extends AnnotatedType {
  #id?: string;

  override getId(): string {
    return (this.#id ??= uniqueId());
  }
}

export function annotate(type: BaseType, keywords: JsonSchema): BaseType {
  return Object.keys(keywords).length ? new Annotated(type, keywords, false) : type;
}

/**
 * Caches what the tools of one run share: the formatter, and the models of the types that they have in
 * common.
 */
export class ModelCache {
  /**
   * The models of shapes that have no faults and no recursion, each with the number of values that it
   * describes.
   */
  readonly byShape: Map<Shape, { type: BaseType; values: number }> = new Map();
  /** The `properties` objects that `toPublishedSubset` has already converted. */
  readonly converted: Map<SchemaMap, SchemaMap> = new Map();
  readonly #formatter = new Formatter();

  /** Writes a model as JSON Schema draft-07. The result is shared, and must not be changed. */
  write(type: BaseType): JsonSchema {
    return this.#formatter.getDefinition(type) as JsonSchema;
  }
}

/** Chooses the shapes at which a `$ref` cuts each cycle, and gives each one its name in `$defs`. */
export function recursiveShapes(root: Shape, { byShape }: ModelCache): Map<Shape, string> {
  const names = new Map<Shape, string>();
  const isOpen = new Map<Shape, boolean>();
  const cutAt = (shape: Shape): void => {
    const stem = shape.name?.replace(/\W/g, '') || 'Item';
    const taken = new Set(names.values());
    let name = stem;
    for (let copy = 2; taken.has(name); copy++) name = `${stem}${copy}`;
    names.set(shape, name);
  };
  const visit = (shape: Shape): void => {
    isOpen.set(shape, true);
    for (const { shape: child } of childrenOf(shape)) {
      if (byShape.has(child)) continue;
      if (!isOpen.has(child)) visit(child);
      // The cycle can be cut at either of these two shapes, so one that has a name is preferred.
      else if (isOpen.get(child) && !names.has(child) && !names.has(shape))
        cutAt(child.name || !shape.name ? child : shape);
    }
    isOpen.set(shape, false);
  };
  visit(root);
  return names;
}
