// The build replaces this module with a bundle of what it names, so users need no second compiler.
export { createFormatter } from 'ts-json-schema-generator/dist/factory/formatter.js';
export { AnnotatedType } from 'ts-json-schema-generator/dist/src/Type/AnnotatedType.js';
export { AnyType } from 'ts-json-schema-generator/dist/src/Type/AnyType.js';
export { ArrayType } from 'ts-json-schema-generator/dist/src/Type/ArrayType.js';
export type { BaseType } from 'ts-json-schema-generator/dist/src/Type/BaseType.js';
export { BooleanType } from 'ts-json-schema-generator/dist/src/Type/BooleanType.js';
export { DefinitionType } from 'ts-json-schema-generator/dist/src/Type/DefinitionType.js';
export { LiteralType } from 'ts-json-schema-generator/dist/src/Type/LiteralType.js';
export { NeverType } from 'ts-json-schema-generator/dist/src/Type/NeverType.js';
export { NullType } from 'ts-json-schema-generator/dist/src/Type/NullType.js';
export { NumberType } from 'ts-json-schema-generator/dist/src/Type/NumberType.js';
export { ObjectProperty, ObjectType } from 'ts-json-schema-generator/dist/src/Type/ObjectType.js';
export { OptionalType } from 'ts-json-schema-generator/dist/src/Type/OptionalType.js';
export { RestType } from 'ts-json-schema-generator/dist/src/Type/RestType.js';
export { StringType } from 'ts-json-schema-generator/dist/src/Type/StringType.js';
export { TupleType } from 'ts-json-schema-generator/dist/src/Type/TupleType.js';
export { UnionType } from 'ts-json-schema-generator/dist/src/Type/UnionType.js';
