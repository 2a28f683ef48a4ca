import type { Input, JsonSchema } from '../../types.js';
import { MAX_ISSUES } from './invalid-input.js';
import { expectation, list, preview } from './messages.js';
import { canonical, type Fit, mergeFit, refused } from './fit.js';
import { fromJsonText } from './coercions.js';
import { conformScalar } from './scalar.js';
import { isContainer } from '../is-container.js';
import {
  hasSeveralParts,
  type Keywords,
  nodesFor,
  onlyPointsElsewhere,
  type SchemaNode,
} from './schema-nodes.js';
import { chooseBranch } from './union.js';

/** Walks a value and its schema together. It applies defaults, coerces unambiguous values, and lists the issues. */
export function conform(value: unknown, schema: JsonSchema, keywords: Keywords): Fit {
  return new Walk(keywords).visit(value, schema);
}

class Walk {
  readonly #keywords: Keywords;
  /** Caches the result for each schema and object. Without it, a recursive schema would take exponential time. */
  readonly #visited = new Map<SchemaNode, Map<object, Fit>>();
  readonly #defaulting = new Set<JsonSchema>();

  constructor(keywords: Keywords) {
    this.#keywords = keywords;
  }

  visit(value: unknown, node: SchemaNode): Fit {
    if (node === false) return refused(value, 'No value is allowed here.');
    if (node === true) return this.visit(value, ANYTHING);
    // OpenAPI allows null with `nullable`.
    if (value === null && node.nullable) return { value, issues: [], wasCoerced: false };
    const parsed = fromJsonText(value, node);
    if (parsed) return { ...this.visit(parsed, node), wasCoerced: true };
    const outcome = this.#visitParts(value, node);
    if (!outcome.wasCoerced || outcome.issues.length || !hasSeveralParts(node)) return outcome;
    // A value that was coerced for one part of the schema must still fit the other parts.
    const again = this.#visitParts(outcome.value, node);
    return again.wasCoerced || again.issues.length
      ? refused(value, `${preview(value)} does not fit every part of the schema.`)
      : outcome;
  }

  #visitParts(value: unknown, node: JsonSchema): Fit {
    const present = this.#withoutAbsent(value, node);
    const outcome: Fit = { value: present, issues: [], wasCoerced: present !== value };
    const apply = (next: Fit): void => void (outcome.value = mergeFit(outcome, next));

    if (node.$ref) apply(this.#visitOnce(present, this.#keywords.follow(node)));
    if (node.anyOf) apply(this.#union(outcome.value, node.anyOf, false));
    if (node.oneOf) apply(this.#union(outcome.value, node.oneOf, true));
    for (const part of node.allOf ?? []) apply(this.visit(outcome.value, part));

    if (!isContainer(outcome.value)) {
      if (!outcome.issues.length) apply(conformScalar(outcome.value, node, this.#keywords));
      return outcome;
    }
    if (!onlyPointsElsewhere(node)) {
      apply(
        Array.isArray(outcome.value)
          ? this.#array(outcome.value, node)
          : this.#object(outcome.value as Input, node),
      );
    }
    for (const message of this.#keywords.check(outcome.value, node))
      outcome.issues.push({ path: '', message });
    return outcome;
  }

  /** Removes each `null` that was given for an optional field that does not accept null, as if it had been left out. */
  #withoutAbsent(value: unknown, { properties, required }: JsonSchema): unknown {
    if (!properties || !isContainer(value) || Array.isArray(value)) return value;
    const isAbsent = ([key, item]: [string, unknown]): unknown =>
      item === null &&
      Object.hasOwn(properties, key) &&
      !required?.includes(key) &&
      this.visit(null, properties[key]!).issues.length;
    const entries = Object.entries(value);
    return entries.some(isAbsent) ? Object.fromEntries(entries.filter((entry) => !isAbsent(entry))) : value;
  }

  #array(items: unknown[], node: JsonSchema): Fit {
    const outcome: Fit = { value: items, issues: [], wasCoerced: false };
    const values = items.map((item, index) =>
      outcome.issues.length > MAX_ISSUES
        ? item
        : mergeFit(outcome, this.visit(item, node.prefixItems?.[index] ?? node.items ?? true), index),
    );
    if (node.uniqueItems && new Set(values.map(canonical)).size < values.length) {
      outcome.issues.push({ path: '', message: 'Expected each item only once.' });
    }
    return values.every((item, index) => item === items[index]) ? outcome : { ...outcome, value: values };
  }

  #object(object: Input, node: JsonSchema): Fit {
    const outcome: Fit = { value: object, issues: [], wasCoerced: false };
    const { properties = {}, required = [] } = node;
    const entries = new Map<string, unknown>();

    for (const [key, item] of Object.entries(object)) {
      if (outcome.issues.length > MAX_ISSUES) return outcome;
      const nodes = nodesFor(key, node);
      if (nodes.includes(false)) {
        outcome.issues.push({
          path: key,
          message: `Unknown key. Allowed keys: ${list(Object.keys(properties))}.`,
        });
        continue;
      }
      const result = this.visit(item, nodes.length > 1 ? { allOf: nodes as JsonSchema[] } : nodes[0]!);
      entries.set(key, mergeFit(outcome, result, key));
    }
    for (const [key, property] of Object.entries(properties)) {
      if (!entries.has(key) && property.default !== undefined) entries.set(key, this.#defaultOf(property));
    }
    for (const key of required) {
      const expected = Object.hasOwn(properties, key) ? ` Expected ${expectation(properties[key]!)}.` : '';
      if (!entries.has(key)) outcome.issues.push({ path: key, message: `This is required.${expected}` });
    }
    // An unchanged value must stay the same object, because `#visitOnce` caches by identity.
    const isSame = [...entries].every(([key, item]) => item === object[key]);
    return isSame ? outcome : { ...outcome, value: Object.fromEntries(entries) };
  }

  #defaultOf(property: JsonSchema): unknown {
    if (!isContainer(property.default)) return property.default;
    const value = structuredClone(property.default);
    // In a recursive schema, filling in a default's own defaults could go on forever.
    if (this.#defaulting.has(property)) return value;
    this.#defaulting.add(property);
    const filled = this.visit(value, property);
    this.#defaulting.delete(property);
    return filled.issues.length ? value : filled.value;
  }

  #visitOnce(value: unknown, node: SchemaNode): Fit {
    if (!isContainer(value)) return this.visit(value, node);
    const seen = this.#visited.get(node) ?? new Map<object, Fit>();
    this.#visited.set(node, seen);
    if (!seen.has(value)) seen.set(value, this.visit(value, node));
    return seen.get(value)!;
  }

  #union(value: unknown, branches: JsonSchema[], onlyOne: boolean): Fit {
    const outcomes: Fit[] = [];
    for (const branch of branches) {
      const outcome = this.visit(value, branch);
      if (!onlyOne && !outcome.issues.length && !outcome.wasCoerced) return outcome;
      outcomes.push(outcome);
    }
    return chooseBranch(value, branches, outcomes, this.#keywords);
  }
}

const ANYTHING: JsonSchema = {};
