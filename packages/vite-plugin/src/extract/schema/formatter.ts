import { getOrCreate } from '../../get-or-create.js';
import * as model from './generator.js';

type Definition = ReturnType<model.ChainTypeFormatter['getDefinition']>;

/**
 * Writes a type model as JSON Schema, with the generator's formatters for the kinds of type that we build.
 * The generator's own chain copies each definition in order to handle cycles. Our models have none, so this
 * one only caches them.
 */
export class Formatter extends model.ChainTypeFormatter {
  readonly #written = new Map<model.BaseType, Definition>();

  constructor() {
    super([]);
    this.typeFormatters = [
      new model.AnnotatedTypeFormatter(this),
      new model.ObjectTypeFormatter(this),
      new model.EnumTypeFormatter(),
      new model.ArrayTypeFormatter(this),
      new model.StringTypeFormatter(),
      new model.NumberTypeFormatter(),
      new model.BooleanTypeFormatter(),
      new model.NullTypeFormatter(),
      new model.AnyTypeFormatter(),
      new model.NeverTypeFormatter(),
      new model.LiteralTypeFormatter(),
      new model.DefinitionTypeFormatter(this, false),
      new model.OptionalTypeFormatter(this),
      new model.RestTypeFormatter(this),
      new model.TupleTypeFormatter(this),
      // The first formatter that supports a union writes it, so the general one comes last.
      new model.PrimitiveUnionTypeFormatter(),
      new model.LiteralUnionTypeFormatter(),
      new model.UnionTypeFormatter(this),
    ];
  }

  override getDefinition(type: model.BaseType): Definition {
    return getOrCreate(this.#written, type, () => super.getDefinition(type));
  }
}
