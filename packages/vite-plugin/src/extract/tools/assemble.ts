import { isObjectBindingPattern, ModifierFlags, type ParameterDeclaration } from 'typescript/ast';
import { placeOf } from '../comments/docs-of.js';
import { nameFault, placeholderFaults, readToolTags, toolName } from '../comments/tool-tags.js';
import { placeAt } from '../compiler/source.js';
import type { Place, Problem, TypedTool } from '../contract.js';
import type { SchemaFault } from '../schema/builder.js';
import type { Models } from '../schema/model.js';
import { outlineOf } from '../schema/outline.js';
import { inputSchemaOf, outputSchemaOf } from '../schema/schemas.js';
import { alternativesOf } from '../types/shape.js';
import type { ToolCandidate } from './find-functions.js';
import { isContext, layOut } from './input.js';
import { keyOfMember } from './methods.js';
import type { FunctionShape } from './signature.js';

export interface AssembledTool {
  name: string;
  place: Place;
  /** Absent if there is an error. */
  tool?: TypedTool;
  problems: Problem[];
  /** A name could not be resolved, and might be with more of the project's files. */
  unresolved: boolean;
  /** The `keyOfMember` of a method that each instance of a class has. */
  member?: string;
}

const REFUSALS = {
  overloaded:
    'the function has overloads, and a tool has one schema. Give it one signature, or tag a wrapper that has.',
  'no function':
    '@tool is on something that is not a function, or whose type is unknown. Put it on an exported function.',
};

/** Puts one tool together from its comment and its shapes, and lists all that is wrong with it. */
export function assemble(
  candidate: ToolCandidate,
  shapes: FunctionShape | keyof typeof REFUSALS,
  models: Models,
  show: (place: Place) => string,
): AssembledTool {
  const { comment, exportName, memberOf } = candidate;
  const file = candidate.node.getSourceFile();
  const name = toolName(comment, candidate.name);
  const place = placeAt(file, candidate.offset);
  const outcome: AssembledTool = { name, place, problems: [], unresolved: false };
  const report = (at: Place | number, fault: string): void => {
    const where = typeof at === 'number' ? placeAt(file, at) : at;
    outcome.problems.push({ ...where, severity: 'error', message: `${name || 'default export'}: ${fault}` });
  };
  const offsetOf = (tag: string): number =>
    comment?.tags.find((one) => one.name === tag)?.offset ?? candidate.offset;
  const optOut = candidate.tagged ? 'remove @tool' : 'mark the function @internal';

  const tags = readToolTags(name, comment?.tags ?? [], (tag, fault) => report(tag.offset, fault));
  const badName = nameFault(name);
  if (badName) report(offsetOf('tool'), badName);
  const unexported = memberOf ? 'a method of something' : 'a function';
  if (!exportName)
    report(place, `@tool is on ${unexported} that is not exported. Export it, or remove @tool.`);
  if (isPrivate(candidate))
    report(place, '@tool is on a method that is not public. Make it public, or remove @tool.');
  const hiding = comment?.tags.find((tag) => /^(private|ignore|hidden)$/.test(tag.name));
  if (hiding && !candidate.tagged) {
    report(
      hiding.offset,
      `@${hiding.name} does not keep a function from agents. Add @internal, or @tool to offer it.`,
    );
  }
  if (!comment?.description) {
    report(
      place,
      `the description is missing. Say what the tool does at the top of its doc comment, or ${optOut}.`,
    );
  }
  for (const {
    tags: [tag],
  } of candidate.apart) {
    report(
      tag!.offset,
      `@${tag!.name} is in a comment of its own. Move it into the comment that describes the tool.`,
    );
  }
  if (typeof shapes === 'string') {
    report(place, REFUSALS[shapes]);
    outcome.unresolved = shapes === 'no function';
    return outcome;
  }

  const { receiver } = shapes;
  if (receiver === 'lost') {
    report(
      place,
      'the method uses "this", which it loses when it is taken from its object. Keep the object in a top-level constant, or bind the method to it.',
    );
  }
  const misplaced = shapes.parameters
    .slice(0, -1)
    .filter(({ shape }) => alternativesOf(shape).some(isContext));
  for (const { name: parameter, declaration } of misplaced) {
    report(
      declaration ? placeOf(declaration) : place,
      `parameter "${parameter}" is a ToolContext. Make it the last parameter.`,
    );
  }
  for (const { shape, declaration } of shapes.parameters) {
    const isPattern = declaration && isObjectBindingPattern((declaration as ParameterDeclaration).name);
    if (isPattern && ['string', 'number', 'boolean'].includes(shape.kind)) {
      const fix = 'Describe it as "@param {Object} input", then each field as "@param {string} input.field".';
      report(placeOf(declaration), `a destructured parameter is typed as a ${shape.kind}. ${fix}`);
    }
  }
  const entries = comment?.entries ?? [];
  const input = layOut(
    shapes.parameters,
    entries.filter(({ kind }) => kind === 'param'),
  );
  for (const entry of input.stale) {
    const known = input.names.length
      ? `The parameters are: ${input.names.join(', ')}.`
      : 'The function has none.';
    report(
      entry.offset,
      `"@param ${entry.name}" names no parameter. ${known} Rename the line, or remove it.`,
    );
  }

  const {
    schema: inputSchema,
    marks,
    faults,
    losses,
  } = inputSchemaOf(models, input.value, input.sole?.name ?? '');
  const returns = entries.filter(({ kind }) => kind === 'returns');
  const output = outputSchemaOf(models, { ...shapes.result, docs: [...returns, ...shapes.result.docs] });
  const reportFault = (fault: SchemaFault, subject: string, fallback: Place): void => {
    if ('keyword' in fault)
      return report(placeAt(fault.keyword.doc.file, fault.keyword.tag.offset), `${subject} ${fault.text}`);
    const places = fault.declarations.map(placeOf);
    const at = places.findLast((one) => one.file === place.file && one.line >= place.line) ?? fallback;
    const declared = places.at(-1) && places.at(-1) !== at ? ` (declared at ${show(places.at(-1)!)})` : '';
    report(at, `${subject}${declared} is ${fault.shape.what}. ${fault.shape.fix}, or ${optOut}.`);
    outcome.unresolved ||= fault.shape.cause === 'unresolved';
  };
  for (const fault of misplaced.length ? [] : faults) {
    const parameter = input.sole?.declaration && placeOf(input.sole.declaration);
    reportFault(fault, `parameter "${fault.path}"`, parameter?.file === place.file ? parameter : place);
  }
  for (const fault of output.faults) {
    reportFault(fault, fault.path === 'result' ? 'the result' : `"${fault.path}"`, place);
  }
  if (typeof tags.confirm === 'string' && !faults.length) {
    for (const fault of placeholderFaults(tags.confirm, inputSchema)) report(offsetOf('confirm'), fault);
  }

  if (!outcome.problems.length) {
    const conversions = marks.flatMap(({ pointer, conversion }) =>
      conversion ? [[pointer, conversion]] : [],
    );
    const schemas = marks.flatMap(({ pointer, use }) => (use ? { ...use, pointer } : []));
    outcome.tool = {
      ...tags,
      ...place,
      description: comment!.description,
      exportName: exportName!,
      inputSchema,
      outputSchema: output.schema,
      binding: {
        ...input.binding,
        ...(conversions.length > 0 && { conversions: Object.fromEntries(conversions) }),
        result: outlineOf(shapes.result.shape),
      },
      ...(memberOf && { method: candidate.name }),
      ...(typeof receiver === 'object' && { receiver }),
      ...(schemas.length > 0 && { schemas }),
    };
    if (memberOf === 'instances') outcome.member = keyOfMember(candidate.node);
  }
  for (const { path, loss } of losses) {
    const message = `${name}: ${path ? `parameter "${path}"` : 'the input'} ${loss.text}`;
    outcome.problems.push({ ...loss.place, severity: 'warning', message });
  }
  return outcome;
}

function isPrivate({ node, name }: ToolCandidate): boolean {
  const { modifierFlags = 0 } = node as { modifierFlags?: ModifierFlags };
  return name.startsWith('#') || Boolean(modifierFlags & ModifierFlags.NonPublicAccessibilityModifier);
}
