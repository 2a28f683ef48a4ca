import { setImmediate as nextTurn } from 'node:timers/promises';
import * as ast from 'typescript/ast';
import type { Project } from '../compiler/project.js';
import { placeAt } from '../compiler/source.js';
import type { Place, Problem, ToolFile } from '../contract.js';
import { Models } from '../schema/model.js';
import { Follower } from '../types/follow.js';
import { Names } from '../types/names.js';
import { Reader } from '../types/reader.js';
import { assemble, type Outcome } from './assemble.js';
import { functionsPassedOn, type PassedOn, syntaxErrors } from './file-problems.js';
import { type Candidate, findCandidates } from './find-functions.js';
import { type FunctionShape, readFunction } from './signature.js';
import { strayTags } from './stray-tags.js';

/** Enough functions to fill the batches. More would only keep more half-read types in memory. */
const WAVE = 100;

/** What one file declares. */
export interface Derived {
  /** `aliasOf` is the `file:line` of the function that an untagged constant only renames. */
  outcomes: (Outcome & { aliasOf?: string })[];
  problems: Problem[];
  passedOn: PassedOn[];
}

/** Derives the tools of `files`, many side by side, so that their questions reach the compiler in batches. */
export async function derive(
  { program, isLoose }: Project,
  files: ToolFile[],
  show: (place: Place) => string,
): Promise<Derived[]> {
  const names = new Names(program.getProject().checker, isLoose);
  const follower = new Follower(names);
  const readers = { input: new Reader('input', follower), output: new Reader('output', follower) };
  const models = new Models();

  const found: { candidate: Candidate; into: Derived }[][] = [];
  const derived = await Promise.all(
    files.map(async ({ file, usecase }, index): Promise<Derived> => {
      const into: Derived = { outcomes: [], problems: [], passedOn: [] };
      const source = await program.getSourceFile(file);
      if (!source) return into;
      names.know(source);
      const candidates = findCandidates(source, usecase);
      found[index] = candidates.map((candidate) => ({ candidate, into }));
      into.problems = strayTags(source, candidates);
      if (usecase) into.passedOn = await functionsPassedOn(names, source);
      return into;
    }),
  );

  const all = found.flat();
  const finish = async (start: number, shapes: Awaited<ReturnType<typeof readFunction>>[]): Promise<void> => {
    for (const [index, shape] of shapes.entries()) {
      if (index % 10 === 0) await nextTurn();
      const { candidate, into } = all[start + index]!;
      if (shape === 'no function' && !candidate.tagged) continue;
      const aliasOf = typeof shape === 'object' ? originalOf(candidate, shape) : undefined;
      into.outcomes.push({ ...assemble(candidate, shape, models, show), aliasOf });
    }
  };
  // One wave's schemas are written while the compiler answers the next wave's questions.
  let finishing = Promise.resolve();
  for (let start = 0; start < all.length; start += WAVE) {
    const reading = all.slice(start, start + WAVE).map(({ candidate }) => readFunction(readers, candidate));
    const [shapes] = await Promise.all([Promise.all(reading), finishing]);
    finishing = finish(start, shapes);
  }
  const [errors] = await Promise.all([syntaxErrors(program, names.consulted), finishing]);
  for (const { problems } of derived) problems.push(...errors);
  return derived;
}

function originalOf({ node, tagged }: Candidate, { declaration }: FunctionShape): string | undefined {
  const value = !tagged && ast.isVariableDeclaration(node) && node.initializer;
  if (!declaration || !value || !(ast.isIdentifier(value) || ast.isPropertyAccessExpression(value)))
    return undefined;
  const { name } = (ast.isFunctionDeclaration(declaration) ? declaration : declaration.parent) as {
    name?: ast.Node;
  };
  const { file, line } = placeAt(declaration.getSourceFile(), (name ?? declaration).end);
  return `${file}:${line}`;
}
