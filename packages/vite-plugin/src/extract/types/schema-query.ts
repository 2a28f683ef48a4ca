// These functions recognise how libraries write "the type of this schema". They look only at syntax, and
// `standard-schema.ts` asks the checker whether the value really is a schema.
import * as ast from 'typescript/ast';
import type { Node } from 'typescript/ast';
import { dottedName } from './resolver.js';
import type { SchemaQuery, Written } from './trail.js';

const TYPE_PROPERTY = /^(infer(In|Out)?|_(in|out)put)$/;
const INPUT = /input$|inferIn$/i;

/** Recognises `z.infer<typeof Order>` and `v.InferInput<typeof Order>`. */
export function queryInArguments(operator: Node, [only, other]: Written[]): SchemaQuery | undefined {
  if (!only || other || !ast.isTypeQueryNode(only.node)) return undefined;
  return { name: only.node.exprName, isInput: INPUT.test(dottedName(operator)) };
}

/** Recognises `typeof Order.infer` and `(typeof Order)['infer']`. */
export function queryInProperty(node: Node): SchemaQuery | undefined {
  const at = (name: Node, key = ''): SchemaQuery | undefined =>
    TYPE_PROPERTY.test(key) ? { name, isInput: INPUT.test(key) } : undefined;
  if (ast.isTypeQueryNode(node) && ast.isQualifiedName(node.exprName))
    return at(node.exprName.left, node.exprName.right.text);
  if (!ast.isIndexedAccessTypeNode(node) || !ast.isLiteralTypeNode(node.indexType)) return undefined;
  const owner = ast.isParenthesizedTypeNode(node.objectType) ? node.objectType.type : node.objectType;
  const key = (node.indexType.literal as ast.StringLiteral).text;
  return ast.isTypeQueryNode(owner) ? at(owner.exprName, key) : undefined;
}
