import type { Node } from 'typescript/ast';
import type { JsonSchema } from '../../../../runtime/src/types.js';
import type { Doc } from '../comments/doc.js';
import { type Keyword, keywordsOf } from '../comments/value-tags.js';

import {
  alternativesOf,
  type Direction,
  ENDLESS,
  type Shape,
  type Unsupported,
  type Value,
} from '../types/shape.js';
import { appliesTo, contradiction, isConstraint, misfit, tighten } from './constraints.js';
import { plainModel } from './containers.js';
import { unionModel } from './unions.js';
import { choicesOf, defaultOf } from './defaults.js';
import * as model from './generator.js';
import { type Loss, lossesOf } from './losses.js';
import { annotate, type Models, recursiveShapes } from './model.js';
import { type Converted, CONVERSION_MARK, SCHEMA_MARK, toSubset } from './subset.js';

/** Shared types are written out at each use, which can multiply. A result's schema loads with every page. */
const MOST_VALUES = { input: 5000, output: 500 };

/** Where a value lies within a parameter or a result. */
export interface Spot {
  path: string;
  /** The properties that lead to it, outermost first. */
  declarations: Node[];
}

export type SchemaFault = Spot & ({ shape: Unsupported } | { keyword: Keyword; text: string });

/** Builds one schema: shapes and their tags become the generator's type model, which its formatter writes. */
export class Builder {
  readonly direction: Direction;
  readonly faults: SchemaFault[] = [];
  readonly losses: { path: string; loss: Loss }[] = [];
  readonly #models: Models;
  readonly #recursive: Map<Shape, string>;
  readonly #definitions: Record<string, JsonSchema> = {};
  #values = 0;

  constructor(models: Models, direction: Direction, root: Shape) {
    this.#models = models;
    this.direction = direction;
    this.#recursive = recursiveShapes(root, models);
  }

  get isTooLarge(): boolean {
    return this.#values > MOST_VALUES[this.direction];
  }

  write(type: model.BaseType): JsonSchema {
    return this.#models.write(type);
  }

  finish(type: model.BaseType): Converted {
    const schema = this.write(type);
    const hasDefinitions = Object.keys(this.#definitions).length > 0;
    const whole = hasDefinitions ? { ...schema, $defs: this.#definitions } : schema;
    return toSubset(whole, this.direction, this.#models.converted);
  }

  /** `handedDown` are the constraints on the union that the value is an alternative of. */
  build(
    value: Value & { initial?: unknown; optional?: boolean },
    spot: Spot,
    handedDown: Keyword[] = [],
  ): model.BaseType {
    const { shape, docs } = value;
    this.#values++;
    if (this.isTooLarge) {
      if (this.direction === 'input') this.faults.push({ ...spot, shape: ENDLESS });
      return new model.AnyType();
    }

    if (!docs.length && !handedDown.length && value.initial === undefined && shape.kind !== 'union') {
      return this.#reference(shape, spot, []) ?? this.#shared(shape, spot);
    }
    const keywords = this.#keywordsFor(shape, docs, spot);
    const constraints = [
      ...handedDown.filter((one) => appliesTo(one, shape)),
      ...keywords.filter(isConstraint),
    ];
    const type =
      this.#reference(shape, spot, constraints) ??
      (constraints.length ? this.inline(shape, spot, constraints) : this.#shared(shape, spot));

    const notes: JsonSchema = {};
    const description = [docs.find((doc) => doc.description)?.description, legendOf(shape)]
      .filter(Boolean)
      .join(' ');
    if (description) notes.description = description;
    for (const keyword of keywords) {
      const { name } = keyword;
      if (name === 'enum' || name === 'const') notes.enum ??= choicesOf(this, type, keyword, spot);
      else if (name !== 'default' && !isConstraint(keyword)) notes[name] ??= keyword.value;
    }
    if (!notes.enum) delete notes.enum;
    if (this.direction === 'input') {
      for (const loss of lossesOf(value, handedDown)) this.losses.push({ path: spot.path, loss });
      const use = docs.find((doc) => doc.schema)?.schema;
      // A schema's own default must not fill in a value that the function declares as optional.
      const whenAbsent = !value.optional && alternativesOf(shape).some(({ kind }) => kind === 'undefined');
      if (use) notes[SCHEMA_MARK] = { ...use, whenAbsent };
    }
    const noted = annotate(type, notes);
    const fallback = this.direction === 'input' ? defaultOf(this, noted, value, keywords, spot) : undefined;
    // The code's own default also overrules one that an alternative of its type has.
    return fallback === undefined && value.initial === undefined
      ? noted
      : annotate(noted, { default: fallback });
  }

  inline(shape: Shape, spot: Spot, constraints: Keyword[]): model.BaseType {
    if (shape.kind === 'union') return unionModel(this, shape, spot, constraints);
    const type = plainModel(this, shape, spot);
    if (shape.kind === 'date') {
      const format = this.direction === 'input' && constraints[0] ? constraints[0].value : 'date-time';
      return annotate(type, { format: format as string, [CONVERSION_MARK]: 'date' });
    }
    if (shape.kind === 'url')
      return this.constrain(annotate(type, { format: 'uri', [CONVERSION_MARK]: 'url' }), constraints, spot);
    return this.constrain(type, constraints, spot);
  }

  #shared(shape: Shape, spot: Spot): model.BaseType {
    const known = this.#models.known.get(shape);
    if (known && this.#values + known.values <= MOST_VALUES[this.direction]) {
      this.#values += known.values;
      return known.type;
    }
    const findings = (): number => this.faults.length + this.losses.length;
    const [values, before] = [this.#values, findings()];
    const type = this.inline(shape, spot, []);
    if (before === findings() && !this.#recursive.size && !this.isTooLarge) {
      this.#models.known.set(shape, { type, values: this.#values - values });
    }
    return type;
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
    if (!docs.some(({ tags }) => tags.length)) return [];
    return docs.flatMap(keywordsOf).filter((keyword) => {
      const fits = !isConstraint(keyword) || appliesTo(keyword, shape);
      const text = keyword.fault ?? (fits || keyword.doc.inherited ? undefined : misfit(keyword, shape));
      if (text) this.faults.push({ ...spot, keyword, text });
      return fits && !text;
    });
  }
}

/** The numbers of an enum mean nothing to an agent without their names. */
function legendOf(shape: Shape): string {
  if (shape.kind !== 'union') return '';
  const pairs = alternativesOf(shape).flatMap((one) =>
    one.kind === 'literal' && one.member && typeof one.value === 'number'
      ? [`${one.value} = ${one.member}`]
      : [],
  );
  return pairs.length ? `(${pairs.join(', ')})` : '';
}
