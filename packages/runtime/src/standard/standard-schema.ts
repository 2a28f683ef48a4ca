// The parts of https://standardschema.dev that Menupan uses.

export interface StandardSchema<Output = unknown> {
  readonly '~standard': {
    readonly vendor: string;
    validate(value: unknown): StandardResult<Output> | Promise<StandardResult<Output>>;
    readonly jsonSchema?: Record<'input' | 'output', (options: ConversionOptions) => Record<string, unknown>>;
  };
}

type StandardResult<Output> =
  | { readonly value: Output; readonly issues?: undefined }
  | { readonly issues: readonly StandardIssue[] };

interface StandardIssue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[];
}

interface ConversionOptions {
  target: string;
  libraryOptions?: Record<string, unknown>;
}

export function isStandardSchema(value: unknown): value is StandardSchema {
  if (typeof (value as Partial<StandardSchema> | undefined)?.['~standard']?.validate !== 'function')
    return false;
  // `z.toJSONSchema()` returns plain JSON Schema with a non-enumerable `~standard`. That is treated as JSON Schema.
  return (
    Object.getPrototypeOf(value) !== Object.prototype || Object.keys(value as object).includes('~standard')
  );
}
