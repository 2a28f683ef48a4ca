import {
  isIdentifier,
  isPropertyAccessExpression,
  isQualifiedName,
  type Node,
  type SourceFile,
  SyntaxKind,
  type TypeParameterDeclaration,
} from 'typescript/ast';
import { type Checker, type NodeHandle, type Symbol, SymbolFlags, type Type } from 'typescript/async';
import { getOrCreate } from '../../get-or-create.js';
import { isBuiltInFile } from '../compiler/source.js';

/** What a name in the source stands for. If it has no declarations, it is either built in or unresolved. */
export interface Meaning {
  name: string;
  declarations: Node[];
  builtIn: boolean;
}

/** Looks up names and declarations, and asks the compiler each question only once. */
export class Resolver {
  readonly checker: Checker;
  /** Whether the project is not strict, in which case an unannotated `null` or `[]` may hold anything. */
  readonly isLoose: boolean;
  readonly root: string;
  /** The files whose declarations were read. */
  readonly consultedFiles: Set<SourceFile> = new Set();
  readonly #topLevel = new Map<SourceFile, Map<string, Promise<Meaning>>>();
  readonly #declarations = new Map<Symbol, Promise<Node[]>>();
  readonly #askSymbol: (node: Node) => Promise<Symbol | undefined>;
  readonly #askType: (node: Node) => Promise<Type>;
  readonly #files = new Map<string, Promise<unknown>>();
  readonly #types = new Map<Node, Promise<Type>>();

  constructor(checker: Checker, isLoose: boolean, root: string) {
    this.root = root;
    this.checker = checker;
    this.isLoose = isLoose;
    this.#askSymbol = inBulk((nodes) => checker.getSymbolAtLocation(nodes));
    this.#askType = inBulk((nodes) => checker.getTypeAtLocation(nodes));
  }

  /** Records a file that has already been fetched from the compiler, so that it is not fetched again. */
  addFetchedFile(file: SourceFile): void {
    this.consultedFiles.add(file);
    this.#files.set(file.path, Promise.resolve());
  }

  /**
   * Looks up a type's name. At the top level of a file a name always means the same, so the answer is cached.
   */
  meaningOfType(name: Node): Promise<Meaning> {
    if (!isTopLevel(name)) return this.meaningOf(name);
    const known = getOrCreate(
      this.#topLevel,
      name.getSourceFile(),
      () => new Map<string, Promise<Meaning>>(),
    );
    return getOrCreate(known, dottedName(name), () => this.meaningOf(name));
  }

  async meaningOf(name: Node): Promise<Meaning> {
    let symbol = await this.#askSymbol(name);
    if (symbol && symbol.flags & SymbolFlags.Alias) symbol = await this.checker.getAliasedSymbol(symbol);
    if (!symbol) return { name: dottedName(name), declarations: [], builtIn: false };
    return {
      name: symbol.name,
      declarations: await this.declarationsOf(symbol),
      builtIn: isPlatformSymbol(symbol),
    };
  }

  /** Returns a symbol's declarations, except those in the compiler's own library. */
  declarationsOf(symbol: Symbol): Promise<Node[]> {
    return getOrCreate(this.#declarations, symbol, async () => {
      const nodes: Node[] = [];
      for (const handle of symbol.declarations) {
        const node = await this.resolve(handle);
        if (node) nodes.push(node);
      }
      return nodes;
    });
  }

  /** Fetches the syntax node that a handle from the compiler points to. */
  async resolve<Kind extends Node>(handle: NodeHandle<Kind>): Promise<Kind | undefined> {
    if (isBuiltInFile(handle.path)) return undefined;
    // The file is fetched once first, because handles that are resolved at the same time would each fetch all
    // of it.
    await getOrCreate(this.#files, handle.path, async () => {
      this.consultedFiles.add((await handle.resolve())!.getSourceFile());
    });
    return handle.resolve();
  }

  typeAt(node: Node): Promise<Type> {
    return getOrCreate(this.#types, node, () => this.#askType(node));
  }
}

/**
 * Collects the questions that are asked in one tick, and sends them as one request with an array. That is
 * much cheaper than the compiler's own batch of separate requests.
 */
function inBulk<Question, Answer>(
  askAll: (questions: Question[]) => Promise<Answer[]>,
): (question: Question) => Promise<Answer> {
  let open: { questions: Question[]; answers: Promise<Answer[]> } | undefined;
  return (question) => {
    if (!open) {
      const questions: Question[] = [];
      const answers = new Promise((resolve) => process.nextTick(resolve)).then(() => {
        open = undefined;
        return askAll(questions);
      });
      open = { questions, answers };
    }
    const index = open.questions.push(question) - 1;
    return open.answers.then((answers) => answers[index]!);
  };
}

const OPENS_SCOPE = new Set([
  SyntaxKind.SourceFile,
  SyntaxKind.Block,
  SyntaxKind.ModuleBlock,
  SyntaxKind.ImportType,
]);

/**
 * Whether a node is outside any block or namespace, so its names, except type parameters, are those of its
 * file.
 */
export function isTopLevel(node: Node): boolean {
  let scope = node.parent;
  while (!OPENS_SCOPE.has(scope.kind)) scope = scope.parent;
  return scope.kind === SyntaxKind.SourceFile;
}

/** Whether the language or the DOM declares this symbol. */
export function isPlatformSymbol(symbol: Symbol): boolean {
  return symbol.declarations.some(({ path }) => isBuiltInFile(path));
}

export function dottedName(name: Node): string {
  if (isQualifiedName(name)) return `${dottedName(name.left)}.${name.right.text}`;
  if (isPropertyAccessExpression(name)) return `${dottedName(name.expression)}.${name.name.text}`;
  return isIdentifier(name) ? name.text : '';
}

export function typeParametersOf(node: Node): readonly TypeParameterDeclaration[] {
  return (node as { typeParameters?: readonly TypeParameterDeclaration[] }).typeParameters ?? [];
}

/** Finds the type parameter that a name stands for, if an enclosing declaration has one of that name. */
export function typeParameterNamed(name: Node): TypeParameterDeclaration | undefined {
  if (!isIdentifier(name)) return undefined;
  const { text } = name;
  for (let node: Node | undefined = name.parent; node; node = node.parent) {
    const own =
      node.kind === SyntaxKind.MappedType ? [(node as Mapped).typeParameter] : typeParametersOf(node);
    const found = own.find((parameter) => parameter.name.text === text);
    if (found) return found;
  }
  return undefined;
}

type Mapped = Node & { typeParameter: TypeParameterDeclaration };

/** Returns the type annotation of a property, a parameter, a variable or a function's result. */
export function annotationOf(declaration: Node | undefined): Node | undefined {
  return (declaration as { type?: Node } | undefined)?.type;
}
