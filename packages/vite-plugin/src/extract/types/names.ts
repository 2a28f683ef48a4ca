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
import { inBulk } from '../compiler/in-bulk.js';
import { isBuiltIn, remember } from '../compiler/source.js';

/** What a name in the source stands for. Without declarations it is built in, or else unresolved. */
export interface Meaning {
  name: string;
  declarations: Node[];
  builtIn: boolean;
}

/** Looks up names and declarations, and asks the compiler each question only once. */
export class Names {
  readonly checker: Checker;
  /** The project's own settings are not strict, so that an untyped `null` or `[]` stands for anything. */
  readonly isLoose: boolean;
  readonly root: string;
  /** The files whose declarations were read. */
  readonly consulted: Set<SourceFile> = new Set();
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

  /** Records a file that is already fetched. */
  know(file: SourceFile): void {
    this.consulted.add(file);
    this.#files.set(file.path, Promise.resolve());
  }

  /** The meaning of a type's name. */
  ofType(name: Node): Promise<Meaning> {
    if (!isTopLevel(name)) return this.of(name);
    const known = remember(this.#topLevel, name.getSourceFile(), () => new Map<string, Promise<Meaning>>());
    return remember(known, spell(name), () => this.of(name));
  }

  async of(name: Node): Promise<Meaning> {
    let symbol = await this.#askSymbol(name);
    if (symbol && symbol.flags & SymbolFlags.Alias) symbol = await this.checker.getAliasedSymbol(symbol);
    if (!symbol) return { name: spell(name), declarations: [], builtIn: false };
    return {
      name: symbol.name,
      declarations: await this.declarationsOf(symbol),
      builtIn: isPlatform(symbol),
    };
  }

  /** A symbol's declarations, apart from those in the compiler's own library. */
  declarationsOf(symbol: Symbol): Promise<Node[]> {
    return remember(this.#declarations, symbol, async () => {
      const nodes: Node[] = [];
      for (const handle of symbol.declarations) {
        const node = await this.resolve(handle);
        if (node) nodes.push(node);
      }
      return nodes;
    });
  }

  async resolve<Kind extends Node>(handle: NodeHandle<Kind>): Promise<Kind | undefined> {
    if (isBuiltIn(handle.path)) return undefined;
    // Handles that are resolved side by side would each fetch the whole file.
    await remember(this.#files, handle.path, async () => {
      this.consulted.add((await handle.resolve())!.getSourceFile());
    });
    return handle.resolve();
  }

  typeAt(node: Node): Promise<Type> {
    return remember(this.#types, node, () => this.#askType(node));
  }
}

const OPENS_SCOPE = new Set([
  SyntaxKind.SourceFile,
  SyntaxKind.Block,
  SyntaxKind.ModuleBlock,
  SyntaxKind.ImportType,
]);

/** Whether the names in a node mean what they mean at the top of its file, type parameters apart. */
export function isTopLevel(node: Node): boolean {
  let scope = node.parent;
  while (!OPENS_SCOPE.has(scope.kind)) scope = scope.parent;
  return scope.kind === SyntaxKind.SourceFile;
}

export function isPlatform(symbol: Symbol): boolean {
  return symbol.declarations.some(({ path }) => isBuiltIn(path));
}

export function spell(name: Node): string {
  if (isQualifiedName(name)) return `${spell(name.left)}.${name.right.text}`;
  if (isPropertyAccessExpression(name)) return `${spell(name.expression)}.${name.name.text}`;
  return isIdentifier(name) ? name.text : '';
}

export function typeParametersOf(node: Node): readonly TypeParameterDeclaration[] {
  return (node as { typeParameters?: readonly TypeParameterDeclaration[] }).typeParameters ?? [];
}

/** The type parameter that a name stands for, if an enclosing declaration has one of that name. */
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

/** The type that a property, parameter, variable or function is annotated with. */
export function annotationOf(declaration: Node | undefined): Node | undefined {
  return (declaration as { type?: Node } | undefined)?.type;
}
