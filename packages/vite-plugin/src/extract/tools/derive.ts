import { setImmediate as nextTurn } from 'node:timers/promises';
import * as ast from 'typescript/ast';
import type { CompilerProject } from '../compiler/project.js';
import { placeAt } from '../compiler/source.js';
import type { Place, Problem, ToolFile } from '../contract.js';
import { Models } from '../schema/model.js';
import { Follower } from '../types/follow.js';
import { Names } from '../types/names.js';
import { TypeReader } from '../types/reader.js';
import { assemble, type AssembledTool } from './assemble.js';
import { functionsPassedOn, type PassedOn, syntaxErrors } from './file-problems.js';
import { type ToolCandidate, findCandidates } from './find-functions.js';
import { type ExportedObject, instancesIn } from './methods.js';
import { type FunctionShape, readFunction } from './signature.js';
import { strayTags } from './stray-tags.js';

/** Enough functions to fill the batches. More would only keep more half-read types in memory. */
const WAVE = 100;
const FILES_AT_ONCE = 20;

interface FoundTool {
  candidate: ToolCandidate;
  into: Derived;
}

interface Read extends FoundTool {
  shape: Awaited<ReturnType<typeof readFunction>>;
}

/** What one file declares. */
export interface Derived {
  /** `aliasOf` is the `file:line` of the function that an untagged constant only renames. */
  outcomes: (AssembledTool & { aliasOf?: string })[];
  problems: Problem[];
  passedOn: PassedOn[];
  instances: ExportedObject[];
}

/** Derives the tools of `files`, many side by side, so that their questions reach the compiler in batches. */
export async function derive(
  { program, isLoose, root }: CompilerProject,
  files: ToolFile[],
  show: (place: Place) => string,
): Promise<Derived[]> {
  const names = new Names(program.getProject().checker, isLoose, root);
  const follower = new Follower(names);
  const readers = { input: new TypeReader('input', follower), output: new TypeReader('output', follower) };
  const models = new Models();

  const derived = files.map((): Derived => ({ outcomes: [], problems: [], passedOn: [], instances: [] }));
  const search = async ({ file, usecase }: ToolFile, into: Derived): Promise<FoundTool[]> => {
    const source = await program.getSourceFile(file);
    if (!source) return [];
    names.know(source);
    const candidates = findCandidates(source, usecase);
    into.problems = strayTags(source, candidates);
    if (usecase) into.passedOn = await functionsPassedOn(names, source);
    const hasClasses = candidates.some(({ memberOf }) => memberOf === 'instances');
    into.instances = await instancesIn(names, source, hasClasses);
    return candidates.map((candidate) => ({ candidate, into }));
  };

  const waiting: FoundTool[] = [];
  let searched = 0;
  /** The next functions with their shapes. Files are fetched only as they are needed. */
  const readWave = async (): Promise<Read[]> => {
    while (waiting.length < WAVE && searched < files.length) {
      const from = searched;
      const some = files.slice(from, (searched += FILES_AT_ONCE));
      const found = await Promise.all(some.map((file, index) => search(file, derived[from + index]!)));
      waiting.push(...found.flat());
    }
    const wave = waiting.splice(0, WAVE);
    return Promise.all(
      wave.map(async (one) => ({ ...one, shape: await readFunction(readers, one.candidate) })),
    );
  };
  const finish = async (wave: Read[]): Promise<void> => {
    for (const [index, { candidate, into, shape }] of wave.entries()) {
      if (index % 10 === 0) await nextTurn();
      if (shape === 'no function' && !candidate.tagged) continue;
      const aliasOf = typeof shape === 'object' ? originalOf(candidate, shape) : undefined;
      into.outcomes.push({ ...assemble(candidate, shape, models, show), aliasOf });
    }
  };
  // One wave's schemas are written while the compiler sends the next wave's files and answers its questions.
  let finishing = Promise.resolve();
  while (searched < files.length || waiting.length) {
    const [wave] = await Promise.all([readWave(), finishing]);
    finishing = finish(wave);
  }
  const [errors] = await Promise.all([syntaxErrors(program, names.consulted), finishing]);
  for (const { problems } of derived) problems.push(...errors);
  return derived;
}

function originalOf({ node, tagged }: ToolCandidate, { declaration }: FunctionShape): string | undefined {
  const value = !tagged && ast.isVariableDeclaration(node) && node.initializer;
  if (!declaration || !value || !(ast.isIdentifier(value) || ast.isPropertyAccessExpression(value)))
    return undefined;
  const { name } = (
    ast.isFunctionDeclaration(declaration) || ast.isMethodDeclaration(declaration)
      ? declaration
      : declaration.parent
  ) as {
    name?: ast.Node;
  };
  const { file, line } = placeAt(declaration.getSourceFile(), (name ?? declaration).end);
  return `${file}:${line}`;
}
