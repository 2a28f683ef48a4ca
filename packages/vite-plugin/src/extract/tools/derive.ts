import * as ast from 'typescript/ast';
import type { Program } from 'typescript/async';
import type { Project } from '../compiler/project.js';
import { isLibrary, placeAt } from '../compiler/source.js';
import type { Place, Problem, ToolFile } from '../contract.js';
import { Models } from '../schema/model.js';
import { Follower } from '../types/follow.js';
import { Names } from '../types/names.js';
import { Reader } from '../types/reader.js';
import { assemble, type Outcome } from './assemble.js';
import { type Candidate, findCandidates } from './find-functions.js';
import { readFunction } from './signature.js';
import { strayTags } from './stray-tags.js';

/** Enough to fill the batches. More would only keep more half-read types in memory. */
const SIDE_BY_SIDE = 100;

/** What one file declares. */
export interface Derived {
  outcomes: (Outcome & { aliasOf?: string })[];
  problems: Problem[];
}

/** Derives the tools of `files`, side by side, so that their questions to the compiler go in batches. */
export async function derive(
  { program, isLoose }: Project,
  files: ToolFile[],
  show: (place: Place) => string,
): Promise<Derived[]> {
  const names = new Names(program.getProject().checker, isLoose);
  const follower = new Follower(names);
  const readers = { input: new Reader('input', follower), output: new Reader('output', follower) };

  const sources = await Promise.all(files.map(({ file }) => program.getSourceFile(file)));
  const found = sources.map((source, index) => {
    if (!source) return { candidates: [], problems: [] };
    names.know(source);
    const candidates = findCandidates(source, files[index]!.usecase);
    return { candidates, problems: strayTags(source, candidates) };
  });

  const shapes = new Map<Candidate, Awaited<ReturnType<typeof readFunction>>>();
  const waiting = found.flatMap(({ candidates }) => candidates).values();
  const work = async (): Promise<void> => {
    for (const candidate of waiting) shapes.set(candidate, await readFunction(readers, candidate));
  };
  await Promise.all(Array.from({ length: SIDE_BY_SIDE }, work));
  const broken = syntaxErrors(program, [...names.consulted]);

  const models = new Models();
  const derived = found.map(({ candidates, problems }) => ({
    problems,
    outcomes: candidates.flatMap((candidate) => {
      const shape = shapes.get(candidate)!;
      if (shape === 'no function' && !candidate.tagged) return [];
      const { node, tagged } = candidate;
      const isAlias =
        !tagged && ast.isVariableDeclaration(node) && node.initializer && ast.isIdentifier(node.initializer);
      const original = isAlias && typeof shape === 'object' ? shape.declaration : undefined;
      return { ...assemble(candidate, shape, models, show), aliasOf: original && startOf(original) };
    }),
  }));
  const errors = await broken;
  return derived.map((one) => ({ ...one, problems: [...one.problems, ...errors] }));
}

/** `file:line` of a function's name, as a tool declared by it would have. */
function startOf(node: ast.Node): string {
  const named = ast.isFunctionDeclaration(node) ? node : node.parent;
  const { file, line } = placeAt(node.getSourceFile(), ((named as { name?: ast.Node }).name ?? node).end);
  return `${file}:${line}`;
}

/** The bundler never parses a file that only types are taken from, and the checker reads past its faults. */
async function syntaxErrors(program: Program, files: ast.SourceFile[]): Promise<Problem[]> {
  const own = new Map(
    files.filter(({ fileName }) => !isLibrary(fileName)).map((file) => [file.fileName as string, file]),
  );
  const diagnostics = own.size ? await program.getSyntacticDiagnostics([...own.keys()]) : [];
  return diagnostics
    .filter(({ fileName }, index) => fileName !== diagnostics[index - 1]?.fileName)
    .map(({ fileName, pos, text }) => ({
      ...placeAt(own.get(fileName!)!, pos),
      severity: 'error',
      message: `${text} No schema can be derived from this file until its syntax is mended.`,
    }));
}
