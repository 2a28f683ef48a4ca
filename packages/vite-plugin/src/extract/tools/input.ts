import * as ast from 'typescript/ast';
import type { ArgumentBinding } from '../../../../runtime/src/typed/binding.js';
import type { DocEntry } from '../comments/doc.js';
import { withBracketDefault } from '../comments/docs-of.js';
import { annotationOf } from '../types/resolver.js';
import {
  alternativesOf,
  ANY,
  withoutDocs,
  type ObjectShape,
  type Property,
  type Shape,
  type Value,
} from '../types/shape.js';
import { editProperty } from './edit-property.js';
import { destructuredKey, type Parameter } from './parameter.js';

export interface InputShape {
  value: Value & { shape: ObjectShape };
  binding: ArgumentBinding;
  /** If the function takes one object, this is that parameter, and its properties are the input's. */
  soleParameter?: Parameter;
  /** The `@param` lines that name no parameter or property. */
  unmatchedEntries: DocEntry[];
  /** The names that a `@param` line may use. */
  names: string[];
}

/** Turns a function's parameters into the one object that an agent sends, and records how to turn it back. */
export function layOutInput(all: Parameter[], entries: DocEntry[]): InputShape {
  const named = withNames(all, entries);
  const last = named.length ? suppliedByRuntime(named.at(-1)!) : undefined;
  const parameters = named
    .slice(0, last ? -1 : undefined)
    .map(withPatternKeys)
    .map(withPatternDefaults);
  const isSole = parameters.length === 1 && isInputItself(parameters[0]!);

  const isForAgent = ({ name }: DocEntry): boolean =>
    !['this', last && named.at(-1)!.name].includes(pathOf(name)[0]);
  // A `@param` line may name a field alone if the field's parameter is destructured or is the whole input.
  const openParameters = parameters.filter((_, index) => isSole || !all[index]!.name);
  const { root, unmatchedEntries } = withParamLines(parameters, openParameters, entries.filter(isForAgent));

  const names = named.map(({ name }) => name);
  const binding: ArgumentBinding = last ? { last } : {};
  if (!isSole) {
    binding.parameters = parameters.map(({ name }) => name);
    if (parameters.at(-1)?.rest) binding.rest = true;
    return { value: root as InputShape['value'], binding, unmatchedEntries, names };
  }
  const soleParameter = (root.shape as ObjectShape).properties[0] as Parameter;
  const { shape, docs } = plainObjectOf(soleParameter)!;
  const defaults = Object(soleParameter.initial) as Record<string, unknown>;
  const properties = shape.properties.map((property) =>
    Object.hasOwn(defaults, property.name) ? { ...property, initial: defaults[property.name] } : property,
  );
  if (soleParameter.declaration && (soleParameter.declaration as ast.ParameterDeclaration).initializer)
    binding.defaulted = true;
  return {
    value: { shape: { kind: 'object', properties, indexes: [] }, docs },
    binding,
    soleParameter,
    unmatchedEntries,
    names,
  };
}

function pathOf(paramName: string): string[] {
  return paramName.replaceAll('[]', '').split('.');
}

/** Puts the parameters into one object, and attaches each `@param` line to the property that it names. */
function withParamLines(
  parameters: Parameter[],
  openParameters: Parameter[],
  entries: DocEntry[],
): { root: Value; unmatchedEntries: DocEntry[] } {
  let root: Value = withoutDocs({ kind: 'object', properties: parameters, indexes: [] });
  const unmatchedEntries: DocEntry[] = [];
  for (const entry of entries) {
    const path = pathOf(entry.name);
    const asField = openParameters.filter(({ name }) => name !== path[0]).map(({ name }) => [name, ...path]);
    const addLine = (property: Property): Property => ({
      ...property,
      docs: [withBracketDefault(entry), ...property.docs],
    });
    const edited = [path, ...asField].map((one) => editProperty(root, one, addLine)).find(Boolean);
    if (edited) root = edited;
    else unmatchedEntries.push(entry);
  }
  return { root, unmatchedEntries };
}

/** Names each destructured parameter as its `@param` line does. */
function withNames(parameters: Parameter[], entries: DocEntry[]): Parameter[] {
  const taken = new Set(parameters.map(({ name }) => name));
  const roots = [...new Set(entries.map(({ name }) => name.split(/[.[]/)[0]!))];
  return parameters.map((parameter) => {
    if (parameter.name) return parameter;
    const fields = alternativesOf(parameter.shape).flatMap((one) =>
      one.kind === 'object' ? one.properties : [],
    );
    const stem = parameters.length > 1 ? 'options' : 'input';
    const isFree = (root: string): boolean =>
      !taken.has(root) && !fields.some((field) => field.name === root);
    const isDescribedByField = roots.some((root) => fields.some((field) => field.name === root));
    let name = (isDescribedByField ? undefined : roots.find(isFree)) ?? stem;
    for (let copy = 2; taken.has(name); copy++) name = `${stem}${copy}`;
    taken.add(name);
    return { ...parameter, name };
  });
}

/**
 * Adds the destructured keys that the checker misses: for `{ query, page = 1 } = {}` it infers only `{ page?:
 * number }`.
 */
function withPatternKeys(parameter: Parameter): Parameter {
  const { name, type, initializer } = (parameter.declaration ?? {}) as Partial<ast.ParameterDeclaration>;
  if (type || !initializer || !name || !ast.isObjectBindingPattern(name)) return parameter;
  const [shape, other] = withoutUndefined(parameter.shape);
  if (shape?.kind !== 'object' || other) return parameter;
  const missing = name.elements.flatMap((element): Property[] => {
    const key = destructuredKey(element);
    const isKnown = key === undefined || shape.properties.some((property) => property.name === key);
    return isKnown ? [] : [{ ...withoutDocs(ANY), name: key, optional: true, declaration: element }];
  });
  if (!missing.length) return parameter;
  const properties = [...shape.properties, ...missing];
  return { ...parameter, shape: { kind: 'object', properties, indexes: shape.indexes } };
}

function withPatternDefaults(parameter: Parameter): Parameter {
  return parameter.patternDefaults.reduce(
    (edited, [path, initial]) =>
      editProperty(edited, path, (property) => ({ ...property, initial, optional: true })) ?? edited,
    parameter,
  );
}

function isInputItself(parameter: Parameter): boolean {
  const object = parameter.rest ? undefined : plainObjectOf(parameter);
  // A parameter annotated as `{}` means no input, but an unannotated `options = {}` may take any key.
  return object !== undefined && (!object.shape.open || annotationOf(parameter.declaration) !== undefined);
}

function withoutUndefined(shape: Shape): Shape[] {
  return alternativesOf(shape).filter(({ kind }) => kind !== 'undefined');
}

/**
 * Returns the value if it is an object that lists all its keys. A dictionary cannot be the input, which is
 * always closed.
 */
function plainObjectOf(value: Value): InputShape['value'] | undefined {
  const { shape, docs } = value;
  if (shape.kind === 'union') {
    const members = shape.members.filter((member) => member.shape.kind !== 'undefined');
    const inner = members.length === 1 ? plainObjectOf(members[0]!) : undefined;
    return inner && { shape: inner.shape, docs: [...docs, ...inner.docs] };
  }
  const isClosed =
    shape.kind === 'object' &&
    (!shape.open || shape.name === '{}') &&
    shape.indexes.every((index) => index.value.shape.kind === 'never');
  return isClosed ? { shape, docs } : undefined;
}

/**
 * Says what the runtime passes for a last parameter that is typed as `AbortSignal`, `ToolContext` or a part
 * of that.
 */
function suppliedByRuntime({ shape, rest }: Parameter): ArgumentBinding['last'] {
  const [only, ...others] = withoutUndefined(shape).filter(({ kind }) => kind !== 'null');
  if (!only || others.length || rest) return undefined;
  if (isSignal(only)) return 'signal';
  return isContext(only) ? 'context' : undefined;
}

function isSignal(shape: Shape | undefined): boolean {
  return shape?.kind === 'unsupported' && shape.name === 'AbortSignal';
}

export function isContext(shape: Shape): boolean {
  if (shape.kind !== 'object' || !shape.properties.length) return false;
  return shape.properties.every(({ name, shape: member, declaration }) => {
    if (name === 'signal') return isSignal(withoutUndefined(member)[0]);
    const owner = declaration?.parent;
    const isOurs = owner && ast.isInterfaceDeclaration(owner) && owner.name.text === 'ToolContext';
    return isOurs && (name === 'confirm' || name === 'navigate');
  });
}
