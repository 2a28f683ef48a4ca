import { remember } from '../compiler/source.js';
import * as model from './generator.js';

type Definition = ReturnType<model.ChainTypeFormatter['getDefinition']>;

/**
 * The generator's formatters for the kinds of type that we build. Our models have no cycles, so each definition
 * is kept as it is written, without the copy that the generator's own chain makes to close one.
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
      // The first that takes a union writes it.
      new model.PrimitiveUnionTypeFormatter(),
      new model.LiteralUnionTypeFormatter(),
      new model.UnionTypeFormatter(this),
    ];
  }

  override getDefinition(type: model.BaseType): Definition {
    return remember(this.#written, type, () => super.getDefinition(type));
  }
}
