import { setImmediate as nextTurn } from 'node:timers/promises';
import * as ast from 'typescript/ast';
import type { CompilerProject } from '../compiler/project.js';
import { placeAt } from '../compiler/source.js';
import type { Place, Problem, ToolFile } from '../contract.js';
import { ModelCache } from '../schema/model.js';
import { Follower } from '../types/follow.js';
import { Resolver } from '../types/resolver.js';
import { TypeReader } from '../types/reader.js';
import { assembleTool, type AssembledTool } from './assemble.js';
import { reExportedFunctions, type ReExport, syntaxErrors } from './file-problems.js';
import { type ToolCandidate, findCandidates } from './find-functions.js';
import { type ExportedObject, instancesIn } from './methods.js';
import { type FunctionShape, readFunction } from './signature.js';
import { strayTagProblems } from './stray-tags.js';

/**
 * Functions are read in waves of this size. It fills the compiler's batches, and more would only take more
 * memory.
 */
const WAVE_SIZE = 100;
const FILES_AT_ONCE = 20;

interface FoundTool {
  candidate: ToolCandidate;
  into: FileResult;
}

interface ReadTool extends FoundTool {
  shape: Awaited<ReturnType<typeof readFunction>>;
}

/** The tools, problems, re-exports and instances that were found in one file. */
export interface FileResult {
  /** For an untagged `export const add = addToCart`, `aliasOf` is the `file:line` of `addToCart`. */
  tools: (AssembledTool & { aliasOf?: string })[];
  problems: Problem[];
  reExports: ReExport[];
  instances: ExportedObject[];
}

/**
 * Derives the tools of `files`. It reads many at once, so that their questions reach the compiler in batches.
 */
export async function deriveTools(
  { program, isLoose, root }: CompilerProject,
  files: ToolFile[],
  showPlace: (place: Place) => string,
): Promise<FileResult[]> {
  const resolver = new Resolver(program.getProject().checker, isLoose, root);
  const follower = new Follower(resolver);
  const readers = { input: new TypeReader('input', follower), output: new TypeReader('output', follower) };
  const models = new ModelCache();

  const derived = files.map((): FileResult => ({ tools: [], problems: [], reExports: [], instances: [] }));
  const search = async ({ file, usecase }: ToolFile, into: FileResult): Promise<FoundTool[]> => {
    const source = await program.getSourceFile(file);
    if (!source) return [];
    resolver.addFetchedFile(source);
    const candidates = findCandidates(source, usecase);
    into.problems = strayTagProblems(source, candidates);
    if (usecase) into.reExports = await reExportedFunctions(resolver, source);
    const hasClasses = candidates.some(({ memberOf }) => memberOf === 'instances');
    into.instances = await instancesIn(resolver, source, hasClasses);
    return candidates.map((candidate) => ({ candidate, into }));
  };

  const waiting: FoundTool[] = [];
  let searched = 0;
  /** Reads the shapes of the next wave of functions. Files are fetched only as they are needed. */
  const readWave = async (): Promise<ReadTool[]> => {
    while (waiting.length < WAVE_SIZE && searched < files.length) {
      const from = searched;
      const some = files.slice(from, (searched += FILES_AT_ONCE));
      const found = await Promise.all(some.map((file, index) => search(file, derived[from + index]!)));
      waiting.push(...found.flat());
    }
    const wave = waiting.splice(0, WAVE_SIZE);
    return Promise.all(
      wave.map(async (one) => ({ ...one, shape: await readFunction(readers, one.candidate) })),
    );
  };
  const finish = async (wave: ReadTool[]): Promise<void> => {
    for (const [index, { candidate, into, shape }] of wave.entries()) {
      // Yielding now and then lets the next wave's questions and answers through.
      if (index % 10 === 0) await nextTurn();
      if (shape === 'no function' && !candidate.tagged) continue;
      const aliasOf = typeof shape === 'object' ? aliasedFunctionOf(candidate, shape) : undefined;
      into.tools.push({ ...assembleTool(candidate, shape, models, showPlace), aliasOf });
    }
  };
  // One wave's schemas are written while the compiler sends the next wave's files and answers its questions.
  let finishing = Promise.resolve();
  while (searched < files.length || waiting.length) {
    const [wave] = await Promise.all([readWave(), finishing]);
    finishing = finish(wave);
  }
  const [errors] = await Promise.all([syntaxErrors(program, resolver.consultedFiles), finishing]);
  for (const { problems } of derived) problems.push(...errors);
  return derived;
}

/** If an untagged constant only renames a function, this returns that function's `file:line`. */
function aliasedFunctionOf(
  { node, tagged }: ToolCandidate,
  { declaration }: FunctionShape,
): string | undefined {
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
