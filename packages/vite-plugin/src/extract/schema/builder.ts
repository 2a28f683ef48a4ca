import { dereference, type Schema, validate } from '@cfworker/json-schema';
import type { Node } from 'typescript/ast';
import type { JsonSchema } from '../../../../runtime/src/types.js';
import type { Doc } from '../comments/doc.js';
import { type Keyword, keywordsOf } from '../comments/value-tags.js';

import {
  alternativesOf,
  COMPUTED,
  type Direction,
  ENDLESS,
  type Shape,
  type Unsupported,
  type Value,
} from '../types/shape.js';
import { appliesTo, contradiction, isConstraint, misfit, tighten } from './constraints.js';
import { arrayModel, objectModel, unionModel } from './containers.js';
import * as model from './generator.js';
import { annotate, createWriter, recursiveShapes } from './model.js';
import { type Converted, DATE_MARK, toSubset } from './subset.js';

/** Shared types are written out at each use, which can multiply. A result's schema loads with every page. */
const MOST_VALUES = { input: 5000, output: 500 };

/** Where a value lies within a parameter or a result. */
export interface Spot {
  path: string;
  /** The properties that lead to it, outermost first. */
  declarations: Node[];
}

export type Fault = Spot & ({ shape: Unsupported } | { keyword: Keyword; text: string });

/** Builds one schema: shapes and their tags become the generator's type model, which its formatter writes. */
export class Builder {
  readonly direction: Direction;
  readonly faults: Fault[] = [];
  readonly write: (type: model.BaseType) => JsonSchema = createWriter();
  readonly #recursive: Map<Shape, string>;
  readonly #definitions: Record<string, JsonSchema> = {};
  #values = 0;

  constructor(direction: Direction, root: Shape) {
    this.direction = direction;
    this.#recursive = recursiveShapes(root);
  }

  get isTooLarge(): boolean {
    return this.#values > MOST_VALUES[this.direction];
  }

  finish(type: model.BaseType): Converted {
    const hasDefinitions = Object.keys(this.#definitions).length > 0;
    return toSubset(
      { ...this.write(type), ...(hasDefinitions && { $defs: this.#definitions }) },
      this.direction,
    );
  }

  /** `handedDown` are the constraints on the union that the value is an alternative of. */
  build(value: Value & { initial?: unknown }, spot: Spot, handedDown: Keyword[] = []): model.BaseType {
    const { shape, docs } = value;
    if (
      shape.kind !== 'literal' &&
      this.#values++ === MOST_VALUES[this.direction] &&
      this.direction === 'input'
    ) {
      this.faults.push({ ...spot, shape: ENDLESS });
    }
    if (this.isTooLarge) return new model.AnyType();

    const keywords = this.#keywordsFor(shape, docs, spot);
    const constraints = [
      ...handedDown.filter((one) => appliesTo(one, shape)),
      ...keywords.filter(isConstraint),
    ];
    const type = this.#reference(shape, spot, constraints) ?? this.inline(shape, spot, constraints);

    const notes: JsonSchema = {};
    const description = [docs.find((doc) => doc.description)?.description, legendOf(shape)]
      .filter(Boolean)
      .join(' ');
    if (description) notes.description = description;
    for (const { name, value: given } of keywords.filter((keyword) => !isConstraint(keyword))) {
      if (name !== 'default') notes[name] ??= given;
    }
    const noted = annotate(type, notes);
    const fallback =
      this.direction === 'input' ? this.#defaultOf(noted, value.initial, keywords, spot) : undefined;
    // The code's own default also overrules one that an alternative of its type has.
    return fallback === undefined && value.initial === undefined
      ? noted
      : annotate(noted, { default: fallback });
  }

  inline(shape: Shape, spot: Spot, constraints: Keyword[]): model.BaseType {
    if (shape.kind === 'union') return unionModel(this, shape, spot, constraints);
    const type = this.#plain(shape, spot);
    if (shape.kind === 'date') {
      const format = this.direction === 'input' && constraints[0] ? constraints[0].value : 'date-time';
      return annotate(type, { format: format as string, [DATE_MARK]: true });
    }
    return this.constrain(type, constraints, spot);
  }

  #plain(shape: Shape, spot: Spot): model.BaseType {
    switch (shape.kind) {
      case 'string':
        return annotate(new model.StringType(true), shape.pattern ? { pattern: shape.pattern } : {});
      case 'date':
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
        return arrayModel(this, shape, spot);
      case 'object':
        return objectModel(this, shape, spot);
      case 'never':
      case 'undefined':
        return new model.NeverType();
      case 'unsupported':
        this.faults.push({ ...spot, shape });
    }
    return new model.AnyType();
  }

  constrain(type: model.BaseType, constraints: Keyword[], spot: Spot): model.BaseType {
    if (!constraints.length) return type;
    const schema = tighten({ ...this.write(type) }, constraints);
    const text = contradiction(schema);
    if (text) this.faults.push({ ...spot, keyword: constraints[0]!, text });
    return annotate(type, schema);
  }

  #reference(shape: Shape, spot: Spot, constraints: Keyword[]): model.BaseType | undefined {
    const name = this.#recursive.get(shape);
    if (!name) return undefined;
    if (!Object.hasOwn(this.#definitions, name)) {
      this.#definitions[name] = {};
      this.#definitions[name] = this.write(this.inline(shape, spot, []));
    }
    const target = new model.AnnotatedType(new model.AnyType(), { name }, false);
    return this.constrain(new model.DefinitionType(name, target), constraints, spot);
  }

  #keywordsFor(shape: Shape, docs: Doc[], spot: Spot): Keyword[] {
    return docs.flatMap(keywordsOf).filter((keyword) => {
      const fits = !isConstraint(keyword) || appliesTo(keyword, shape);
      const text = keyword.fault ?? (fits || keyword.doc.inherited ? undefined : misfit(keyword, shape));
      if (text) this.faults.push({ ...spot, keyword, text });
      return fits && !text;
    });
  }

  /** The runtime passes a default without checking it, so only one that the schema takes is published. */
  #defaultOf(type: model.BaseType, initial: unknown, keywords: Keyword[], spot: Spot): unknown {
    const keyword = keywords.find(({ name }) => name === 'default');
    if (initial === COMPUTED || (initial === undefined && !keyword)) return undefined;
    const { schema } = this.finish(type);
    const lookup = schema.$defs ? dereference(schema as Schema) : {};
    const fits = (value: unknown): boolean => validate(value, schema as Schema, '2020-12', lookup).valid;
    if (initial !== undefined) return fits(initial) ? initial : undefined;
    // `@default 1` on a string means "1".
    const readings = [keyword!.value, keyword!.tag.text];
    if (keyword!.tag.text === 'undefined') return undefined;
    if (readings.some(fits)) return readings.find(fits);
    if (keyword!.doc.inherited) return undefined;
    const text = `has "@default ${keyword!.tag.text}", which its own type and tags refuse. Give a JSON value that fits.`;
    this.faults.push({ ...spot, keyword: keyword!, text });
    return undefined;
  }
}

/** The numbers of an enum mean nothing to an agent without their names. */
function legendOf(shape: Shape): string {
  if (shape.kind !== 'union') return '';
  const pairs = alternativesOf(shape).flatMap((one) =>
    one.kind === 'literal' && one.label ? [`${one.value} = ${one.label}`] : [],
  );
  return pairs.length ? `(${pairs.join(', ')})` : '';
}
