import * as ast from 'typescript/ast';
import type { Program } from 'typescript/async';
import type { Project } from '../compiler/project.js';
import { isLibrary, placeAt } from '../compiler/source.js';
import type { Place, Problem, ToolFile } from '../contract.js';
import { Follower } from '../types/follow.js';
import { Names } from '../types/names.js';
import { Reader } from '../types/reader.js';
import { assemble, type Outcome } from './assemble.js';
import { findCandidates } from './find-functions.js';
import { readFunction } from './signature.js';
import { strayTags } from './stray-tags.js';

/** What one file declares. */
export interface Derived {
  outcomes: (Outcome & { aliasOf?: string })[];
  problems: Problem[];
}

/** Derives the tools of `files`, all side by side, so that their questions to the compiler go in batches. */
export async function derive(
  { program, isLoose }: Project,
  files: ToolFile[],
  show: (place: Place) => string,
): Promise<Derived[]> {
  const names = new Names(program.getProject().checker, isLoose);
  const follower = new Follower(names);
  const readers = { input: new Reader('input', follower), output: new Reader('output', follower) };

  const read = await Promise.all(
    files.map(async ({ file, usecase }) => {
      const source = await program.getSourceFile(file);
      if (!source) return { candidates: [], shapes: [], problems: [] };
      names.know(source);
      const candidates = findCandidates(source, usecase);
      const shapes = await Promise.all(candidates.map((candidate) => readFunction(readers, candidate)));
      return { candidates, shapes, problems: strayTags(source, candidates) };
    }),
  );
  await Promise.all([readers.input.settle(), readers.output.settle()]);
  const broken = syntaxErrors(program, [...names.consulted]);

  const derived = read.map(({ candidates, shapes, problems }) => ({
    problems,
    outcomes: candidates.flatMap((candidate, index) => {
      const shape = shapes[index]!;
      if (shape === 'no function' && !candidate.tagged) return [];
      const { node, tagged } = candidate;
      const isAlias =
        !tagged && ast.isVariableDeclaration(node) && node.initializer && ast.isIdentifier(node.initializer);
      const original = isAlias && typeof shape === 'object' ? shape.declaration : undefined;
      return { ...assemble(candidate, shape, show), aliasOf: original && startOf(original) };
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
