import { isObjectBindingPattern, ModifierFlags, type ParameterDeclaration } from 'typescript/ast';
import type { DocEntry } from '../comments/doc.js';
import { placeOfNode } from '../comments/docs-of.js';
import { nameFault, placeholderFaults, readToolTags } from '../comments/tool-tags.js';
import type { Place, Problem, TypedTool } from '../contract.js';
import type { ModelCache } from '../schema/model.js';
import { resultOutline } from '../schema/outline.js';
import { inputSchemaOf, outputSchemaOf } from '../schema/schemas.js';
import { alternativesOf } from '../types/shape.js';
import type { ToolCandidate } from './find-functions.js';
import { type InputShape, isContext, layOutInput } from './input.js';
import { keyOfMember } from './methods.js';
import type { FunctionShape } from './signature.js';
import { ToolProblems } from './tool-problems.js';

/** One function that is meant to be a tool, with its problems. */
export interface AssembledTool {
  name: string;
  place: Place;
  /** The tool is absent if one of the problems is an error. */
  tool?: TypedTool;
  problems: Problem[];
  /** Whether a type could not be found. The session then tries again with all of the project's files loaded. */
  unresolved: boolean;
  /** For a method of a class's instances, this is its `keyOfMember`, which finds the exported instance later. */
  member?: string;
}

const UNREADABLE = {
  overloaded:
    'the function has overloads, but a tool can have only one schema. Give it one signature, or put @tool on a wrapper with one signature.',
  'no function':
    '@tool is on something that is not a function, or whose type is unknown. Put it on an exported function.',
};

/** Puts one tool together from its doc comment and the shapes of its function, and lists all its problems. */
export function assembleTool(
  candidate: ToolCandidate,
  shapes: FunctionShape | keyof typeof UNREADABLE,
  models: ModelCache,
  showPlace: (place: Place) => string,
): AssembledTool {
  const { comment, memberOf } = candidate;
  const problems = new ToolProblems(candidate, showPlace);
  const { name, place } = problems;
  const tags = readToolTags(name, comment?.tags ?? [], (tag, fault) => problems.error(tag.offset, fault));
  checkDeclaration(candidate, problems);
  if (typeof shapes === 'string') {
    problems.error(place, UNREADABLE[shapes]);
    return { name, place, problems: problems.list, unresolved: shapes === 'no function' };
  }

  const linesOf = (kind: string): DocEntry[] => comment?.entries.filter((entry) => entry.kind === kind) ?? [];
  const layout = layOutInput(shapes.parameters, linesOf('param'));
  const input = inputSchemaOf(models, layout.value, layout.soleParameter?.name ?? '');
  const output = outputSchemaOf(models, {
    ...shapes.result,
    docs: [...linesOf('returns'), ...shapes.result.docs],
  });

  checkSignature(shapes, layout, problems);
  // A misplaced ToolContext is read as input, and the faults of its members would only hide the real error.
  const inputFaults = misplacedContexts(shapes).length ? [] : input.faults;
  for (const fault of inputFaults) problems.inputFault(fault, layout.soleParameter?.declaration);
  for (const fault of output.faults) problems.resultFault(fault);
  if (typeof tags.confirm === 'string' && !input.faults.length)
    for (const fault of placeholderFaults(tags.confirm, input.schema)) problems.errorAtTag('confirm', fault);
  for (const { path, rule } of input.lostRules)
    problems.warn(rule.place, `${path ? `parameter "${path}"` : 'the input'} ${rule.text}`);

  const unresolved = [...inputFaults, ...output.faults].some(
    (fault) => 'shape' in fault && fault.shape.cause === 'unresolved',
  );
  const assembled: AssembledTool = { name, place, problems: problems.list, unresolved };
  if (problems.list.some(({ severity }) => severity === 'error')) return assembled;

  const conversions = input.marks.flatMap(({ pointer, conversion }) =>
    conversion ? [[pointer, conversion]] : [],
  );
  const schemas = input.marks.flatMap(({ pointer, use }) => (use ? { ...use, pointer } : []));
  assembled.tool = {
    ...tags,
    ...place,
    description: comment!.description,
    exportName: candidate.exportName!,
    inputSchema: input.schema,
    outputSchema: output.schema,
    binding: {
      ...layout.binding,
      ...(conversions.length > 0 && { conversions: Object.fromEntries(conversions) }),
      result: resultOutline(shapes.result.shape),
    },
    ...(memberOf && { method: candidate.name }),
    ...(typeof shapes.receiver === 'object' && { receiver: shapes.receiver }),
    ...(schemas.length > 0 && { schemas }),
  };
  if (memberOf === 'instances') assembled.member = keyOfMember(candidate.node);
  return assembled;
}

/** Reports what is wrong with how the tool is named, exported and described. None of this needs its types. */
function checkDeclaration(candidate: ToolCandidate, problems: ToolProblems): void {
  const { comment, exportName, memberOf, tagged } = candidate;
  const { name, place, optOut } = problems;
  const badName = nameFault(name);
  if (badName) problems.errorAtTag('tool', badName);
  if (!exportName) {
    const subject = memberOf ? 'a method of an object or class' : 'a function';
    problems.error(place, `@tool is on ${subject} that is not exported. Export it, or remove @tool.`);
  }
  if (isPrivate(candidate))
    problems.error(place, '@tool is on a method that is not public. Make it public, or remove @tool.');
  const hiding = comment?.tags.find((tag) => /^(private|ignore|hidden)$/.test(tag.name));
  if (hiding && !tagged) {
    const fault = `@${hiding.name} does not hide a function from agents. Add @internal to hide it, or @tool to offer it.`;
    problems.error(hiding.offset, fault);
  }
  if (!comment?.description) {
    const fault = `the description is missing. Say what the tool does at the top of its doc comment, or ${optOut}.`;
    problems.error(place, fault);
  }
  for (const { tags } of candidate.detachedComments) {
    const fault = `@${tags[0]!.name} is in a comment of its own. Move it into the comment that describes the tool.`;
    problems.error(tags[0]!.offset, fault);
  }
}

/** Reports what would keep the runtime from calling the function, and `@param` lines that match no parameter. */
function checkSignature(shapes: FunctionShape, layout: InputShape, problems: ToolProblems): void {
  if (shapes.receiver === 'lost') {
    const fault =
      'the method uses "this", which it loses when it is taken from its object. Keep the object in a top-level constant, or bind the method to it.';
    problems.error(problems.place, fault);
  }
  for (const { name, declaration } of misplacedContexts(shapes)) {
    const place = declaration ? placeOfNode(declaration) : problems.place;
    problems.error(place, `parameter "${name}" is a ToolContext. Make it the last parameter.`);
  }
  for (const { shape, declaration } of shapes.parameters) {
    const isPattern = declaration && isObjectBindingPattern((declaration as ParameterDeclaration).name);
    if (isPattern && ['string', 'number', 'boolean'].includes(shape.kind)) {
      const fix = 'Describe it as "@param {Object} input", then each field as "@param {string} input.field".';
      problems.error(
        placeOfNode(declaration),
        `a destructured parameter is typed as a ${shape.kind}. ${fix}`,
      );
    }
  }
  const known = layout.names.length
    ? `The parameters are: ${layout.names.join(', ')}.`
    : 'The function has none.';
  for (const { name, offset } of layout.unmatchedEntries)
    problems.error(
      offset,
      `"@param ${name}" names no parameter. ${known} Correct the name, or remove the line.`,
    );
}

function misplacedContexts({ parameters }: FunctionShape): FunctionShape['parameters'] {
  return parameters.slice(0, -1).filter(({ shape }) => alternativesOf(shape).some(isContext));
}

function isPrivate({ node, name }: ToolCandidate): boolean {
  const { modifierFlags = 0 } = node as { modifierFlags?: ModifierFlags };
  return name.startsWith('#') || Boolean(modifierFlags & ModifierFlags.NonPublicAccessibilityModifier);
}
