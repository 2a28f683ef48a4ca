import * as ast from 'typescript/ast';
import type { ArgumentBinding } from '../../../../runtime/src/typed/binding.js';
import type { DocEntry } from '../comments/doc.js';
import { withFallback } from '../comments/docs-of.js';
import { annotationOf } from '../types/names.js';
import {
  alternativesOf,
  ANY,
  bare,
  type ObjectShape,
  type Property,
  type Shape,
  type Value,
} from '../types/shape.js';
import { editProperty } from './edit-property.js';
import { keyOf, type Parameter } from './parameter.js';

export interface InputShape {
  value: Value & { shape: ObjectShape };
  binding: ArgumentBinding;
  /** The parameter that is the input itself. */
  sole?: Parameter;
  /** `@param` lines that name nothing. */
  stale: DocEntry[];
  /** The names that a `@param` line may use. */
  names: string[];
}

/** Lays a function's parameters out as the one object that an agent sends. */
export function layOut(all: Parameter[], entries: DocEntry[]): InputShape {
  const named = withNames(all, entries);
  const last = named.length ? suppliedAs(named.at(-1)!) : undefined;
  const parameters = named
    .slice(0, last ? -1 : undefined)
    .map(withPatternKeys)
    .map(withPatternDefaults);
  const isSole = parameters.length === 1 && isInputItself(parameters[0]!);

  let root: Value = { shape: { kind: 'object', properties: parameters, indexes: [] }, docs: [] };
  const stale: DocEntry[] = [];
  for (const entry of entries) {
    const path = entry.name.replaceAll('[]', '').split('.');
    if (path[0] === 'this' || (last && path[0] === named.at(-1)!.name)) continue;
    const describe = (property: Property): Property => ({
      ...property,
      docs: [withFallback(entry), ...property.docs],
    });
    // A destructured parameter's fields may be named on their own.
    const holders = parameters.filter(
      (parameter, index) => isSole || !all[index]!.name || parameter.name === path[0],
    );
    const paths = [
      path,
      ...holders.filter(({ name }) => name !== path[0]).map(({ name }) => [name, ...path]),
    ];
    const edited = paths.map((one) => editProperty(root, one, describe)).find(Boolean);
    if (edited) root = edited;
    else stale.push(entry);
  }

  const names = named.map(({ name }) => name);
  const binding: ArgumentBinding = last ? { last } : {};
  if (!isSole) {
    binding.parameters = parameters.map(({ name }) => name);
    if (parameters.at(-1)?.rest) binding.rest = true;
    return { value: root as InputShape['value'], binding, stale, names };
  }
  const sole = (root.shape as ObjectShape).properties[0] as Parameter;
  const { shape, docs } = plainObjectOf(sole)!;
  const defaults = Object(sole.initial) as Record<string, unknown>;
  const properties = shape.properties.map((property) =>
    Object.hasOwn(defaults, property.name) ? { ...property, initial: defaults[property.name] } : property,
  );
  if (sole.declaration && (sole.declaration as ast.ParameterDeclaration).initializer)
    binding.defaulted = true;
  return { value: { shape: { kind: 'object', properties, indexes: [] }, docs }, binding, sole, stale, names };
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

/** The checker infers `{ page?: number }` for `{ query, page = 1 } = {}`, which would shut `query` out. */
function withPatternKeys(parameter: Parameter): Parameter {
  const { name, type, initializer } = (parameter.declaration ?? {}) as Partial<ast.ParameterDeclaration>;
  if (type || !initializer || !name || !ast.isObjectBindingPattern(name)) return parameter;
  const [shape, other] = present(parameter.shape);
  if (shape?.kind !== 'object' || other) return parameter;
  const missing = name.elements.flatMap((element): Property[] => {
    const key = keyOf(element);
    const isKnown = key === undefined || shape.properties.some((property) => property.name === key);
    return isKnown ? [] : [{ ...bare(ANY), name: key, optional: true, declaration: element }];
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
  // A declared `{}` means no input, but `options = {}` says nothing of the keys.
  return object !== undefined && (!object.shape.open || annotationOf(parameter.declaration) !== undefined);
}

function present(shape: Shape): Shape[] {
  return alternativesOf(shape).filter(({ kind }) => kind !== 'undefined');
}

/** The value as an object that lists all its keys. A dictionary cannot be the input, whose keys are closed. */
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

/** What the runtime passes for a parameter typed `AbortSignal`, `ToolContext` or a part of that. */
function suppliedAs({ shape, rest }: Parameter): ArgumentBinding['last'] {
  const [only, ...others] = present(shape).filter(({ kind }) => kind !== 'null');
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
    if (name === 'signal') return isSignal(present(member)[0]);
    const owner = declaration?.parent;
    const isOurs = owner && ast.isInterfaceDeclaration(owner) && owner.name.text === 'ToolContext';
    return isOurs && (name === 'confirm' || name === 'navigate');
  });
}
