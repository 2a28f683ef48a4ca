import type { Node } from 'typescript/ast';
import type { JsonSchema } from '../../../../runtime/src/types.js';
import type { Doc } from '../comments/doc.js';
import { type Keyword, keywordsOf } from '../comments/value-tags.js';
import {
  alternativesOf,
  type Direction,
  TOO_LARGE,
  type Property,
  type Shape,
  type Unsupported,
  type Value,
} from '../types/shape.js';
import { appliesTo, contradictionText, isConstraint, wrongKindText, tighten } from './constraints.js';
import { nonUnionModel } from './containers.js';
import { unionModel } from './unions.js';
import { taggedChoices, publishedDefault } from './defaults.js';
import * as model from './generator.js';
import { type LostRule, lostRulesOf } from './lost-rules.js';
import { annotate, type ModelCache, recursiveShapes } from './model.js';
import { type MarkedSchema, CONVERSION_MARK, SCHEMA_MARK, toPublishedSubset } from './subset.js';

/**
 * A schema may describe at most this many values. A type is written out at each use, so sizes can multiply.
 * The limit for results is lower, because their schemas load with every page too and matter less to an agent.
 */
const MAX_VALUES = { input: 5000, output: 500 };

/** Where a value lies within a parameter or a result. */
export interface ValueLocation {
  path: string;
  /** The properties that lead to it, outermost first. */
  declarations: Node[];
}

type ValueOrProperty = Value & Partial<Pick<Property, 'initial' | 'optional'>>;

/** An error in a schema: either a type that JSON cannot carry, or a wrong tag. */
export type SchemaFault = ValueLocation & ({ shape: Unsupported } | { keyword: Keyword; text: string });

/**
 * Builds one JSON Schema. It turns shapes and their tags into ts-json-schema-generator's type model, which
 * that library's formatter then writes as a schema.
 */
export class SchemaBuilder {
  readonly direction: Direction;
  readonly faults: SchemaFault[] = [];
  readonly lostRules: { path: string; rule: LostRule }[] = [];
  readonly #models: ModelCache;
  readonly #recursive: Map<Shape, string>;
  readonly #definitions: Record<string, JsonSchema> = {};
  #valueCount = 0;

  constructor(models: ModelCache, direction: Direction, root: Shape) {
    this.#models = models;
    this.direction = direction;
    this.#recursive = recursiveShapes(root, models);
  }

  get isTooLarge(): boolean {
    return this.#valueCount > MAX_VALUES[this.direction];
  }

  write(type: model.BaseType): JsonSchema {
    return this.#models.write(type);
  }

  /** Writes a model as a complete schema, with the definitions of its recursive types. */
  finish(type: model.BaseType): MarkedSchema {
    const schema = this.write(type);
    const hasDefinitions = Object.keys(this.#definitions).length > 0;
    const whole = hasDefinitions ? { ...schema, $defs: this.#definitions } : schema;
    return toPublishedSubset(whole, this.direction, this.#models.converted);
  }

  /**
   * Builds the model of a value with its tags, description and default. If the value is an alternative of a
   * union, `unionConstraints` are the constraints that were written on the whole union.
   */
  build(value: ValueOrProperty, where: ValueLocation, unionConstraints: Keyword[] = []): model.BaseType {
    const { shape, docs } = value;
    this.#valueCount++;
    if (this.isTooLarge) {
      if (this.direction === 'input') this.faults.push({ ...where, shape: TOO_LARGE });
      return new model.AnyType();
    }

    if (!docs.length && !unionConstraints.length && value.initial === undefined && shape.kind !== 'union') {
      return this.#recursiveReference(shape, where, []) ?? this.#sharedModel(shape, where);
    }
    const keywords = this.#keywordsFor(shape, docs, where);
    const constraints = [
      ...unionConstraints.filter((one) => appliesTo(one, shape)),
      ...keywords.filter(isConstraint),
    ];
    const type =
      this.#recursiveReference(shape, where, constraints) ??
      (constraints.length ? this.inline(shape, where, constraints) : this.#sharedModel(shape, where));

    const noted = annotate(type, this.#notesOn(value, type, keywords, where));
    if (this.direction === 'output') return noted;

    for (const rule of lostRulesOf(value, unionConstraints)) this.lostRules.push({ path: where.path, rule });
    const fallback = publishedDefault(this, noted, value, keywords, where);
    // A default in the code hides any default of the type's alternatives, even if it cannot be published
    // itself.
    return fallback === undefined && value.initial === undefined
      ? noted
      : annotate(noted, { default: fallback });
  }

  /** Builds a shape's model in place, never as a `$ref` and never from the cache. */
  inline(shape: Shape, where: ValueLocation, constraints: Keyword[]): model.BaseType {
    if (shape.kind === 'union') return unionModel(this, shape, where, constraints);
    const type = nonUnionModel(this, shape, where);
    if (shape.kind === 'date') {
      const format = this.direction === 'input' && constraints[0] ? constraints[0].value : 'date-time';
      return annotate(type, { format: format as string, [CONVERSION_MARK]: 'date' });
    }
    if (shape.kind === 'url')
      return this.constrain(annotate(type, { format: 'uri', [CONVERSION_MARK]: 'url' }), constraints, where);
    return this.constrain(type, constraints, where);
  }

  /** Gathers the keywords that are not constraints: the description, the title, examples and tagged choices. */
  #notesOn(
    { shape, docs, optional }: ValueOrProperty,
    type: model.BaseType,
    keywords: Keyword[],
    where: ValueLocation,
  ): JsonSchema {
    const notes: JsonSchema = {};
    const description = [docs.find((doc) => doc.description)?.description, enumLegend(shape)]
      .filter(Boolean)
      .join(' ');
    if (description) notes.description = description;
    for (const keyword of keywords) {
      const { name } = keyword;
      if (name === 'enum' || name === 'const') notes.enum ??= taggedChoices(this, type, keyword, where);
      else if (name !== 'default' && !isConstraint(keyword)) notes[name] ??= keyword.value;
    }
    if (!notes.enum) delete notes.enum;
    const use = this.direction === 'input' && docs.find((doc) => doc.schema)?.schema;
    if (use) {
      // A library schema's default must not fill in a value that the function declares as optional.
      const whenAbsent = !optional && alternativesOf(shape).some(({ kind }) => kind === 'undefined');
      notes[SCHEMA_MARK] = { ...use, whenAbsent };
    }
    return notes;
  }

  /** Builds the model of a shape without constraints, which every tool that uses the shape can share. */
  #sharedModel(shape: Shape, where: ValueLocation): model.BaseType {
    const known = this.#models.byShape.get(shape);
    if (known && this.#valueCount + known.values <= MAX_VALUES[this.direction]) {
      this.#valueCount += known.values;
      return known.type;
    }
    const findings = (): number => this.faults.length + this.lostRules.length;
    const [values, before] = [this.#valueCount, findings()];
    const type = this.inline(shape, where, []);
    if (before === findings() && !this.#recursive.size && !this.isTooLarge) {
      this.#models.byShape.set(shape, { type, values: this.#valueCount - values });
    }
    return type;
  }

  constrain(type: model.BaseType, constraints: Keyword[], where: ValueLocation): model.BaseType {
    if (!constraints.length) return type;
    const schema = tighten({ ...this.write(type) }, constraints);
    const text = contradictionText(schema);
    if (text) this.faults.push({ ...where, keyword: constraints[0]!, text });
    return annotate(type, schema);
  }

  /** Returns a `$ref` if this shape is where a recursive type is cut. The first use writes its definition. */
  #recursiveReference(
    shape: Shape,
    where: ValueLocation,
    constraints: Keyword[],
  ): model.BaseType | undefined {
    const name = this.#recursive.get(shape);
    if (!name) return undefined;
    if (!Object.hasOwn(this.#definitions, name)) {
      this.#definitions[name] = {};
      this.#definitions[name] = this.write(this.inline(shape, where, []));
    }
    const target = new model.AnnotatedType(new model.AnyType(), { name }, false);
    return this.constrain(new model.DefinitionType(name, target), constraints, where);
  }

  /** Returns the value tags that fit the shape, and records a fault for each one that is wrong. */
  #keywordsFor(shape: Shape, docs: Doc[], where: ValueLocation): Keyword[] {
    if (!docs.some(({ tags }) => tags.length)) return [];
    return docs.flatMap(keywordsOf).filter((keyword) => {
      const fits = !isConstraint(keyword) || appliesTo(keyword, shape);
      const text =
        keyword.fault ?? (fits || keyword.doc.inherited ? undefined : wrongKindText(keyword, shape));
      if (text) this.faults.push({ ...where, keyword, text });
      return fits && !text;
    });
  }
}

/** Lists a numeric enum's members for the description, because the numbers alone mean nothing to an agent. */
function enumLegend(shape: Shape): string {
  if (shape.kind !== 'union') return '';
  const pairs = alternativesOf(shape).flatMap((one) =>
    one.kind === 'literal' && one.member && typeof one.value === 'number'
      ? [`${one.value} = ${one.member}`]
      : [],
  );
  return pairs.length ? `(${pairs.join(', ')})` : '';
}
