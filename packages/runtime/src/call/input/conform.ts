import type { Input, Issue, JsonSchema } from '../../types.js';
import { MAX_ISSUES } from './invalid-input.js';
import type { Keywords } from './keywords.js';
import { expectation, list, preview } from './messages.js';
import { readingsOf } from './readings.js';
import {
  hasSeveralParts,
  hasType,
  isContainer,
  isMeant,
  type Node,
  nodesFor,
  onlyPointsElsewhere,
} from './schema-nodes.js';

export interface Outcome {
  value: unknown;
  /** Paths are relative to the value. */
  issues: Issue[];
  /** The value fits only when read another way. */
  reread: boolean;
}

/** Walks a value and its schema together: applies defaults, rereads what has one meaning, and lists the issues. */
export function conform(
  value: unknown,
  schema: JsonSchema,
  keywords: Keywords,
  applyDefaults: boolean,
): Outcome {
  return new Walk(keywords, applyDefaults).visit(value, schema);
}

const refused = (value: unknown, message: string): Outcome => ({
  value,
  issues: [{ path: '', message }],
  reread: false,
});

class Walk {
  readonly #keywords: Keywords;
  readonly #applyDefaults: boolean;
  /** The parts of a recursive schema share their subtrees, which must be visited only once. */
  readonly #visited = new Map<Node, Map<object, Outcome>>();
  readonly #defaulting = new Set<JsonSchema>();

  constructor(keywords: Keywords, applyDefaults: boolean) {
    this.#keywords = keywords;
    this.#applyDefaults = applyDefaults;
  }

  visit(value: unknown, node: Node): Outcome {
    if (node === false) return refused(value, 'No value is allowed here.');
    if (node === true) return this.visit(value, ANYTHING);
    // OpenAPI's way to allow null.
    if (value === null && node.nullable) return { value, issues: [], reread: false };
    const outcome = this.#visitParts(value, node);
    if (!outcome.reread || outcome.issues.length || !hasSeveralParts(node)) return outcome;
    // What one part of the schema has reread must still fit the others.
    const again = this.#visitParts(outcome.value, node);
    return again.reread || again.issues.length
      ? refused(value, `${preview(value)} does not fit every part of the schema.`)
      : outcome;
  }

  #visitParts(value: unknown, node: JsonSchema): Outcome {
    const present = this.#withoutAbsent(value, node);
    const outcome: Outcome = { value: present, issues: [], reread: present !== value };
    const apply = (next: Outcome): void => void (outcome.value = absorb(outcome, next));

    if (node.$ref) apply(this.#visitOnce(present, this.#keywords.follow(node)));
    if (node.anyOf) apply(this.#union(outcome.value, node.anyOf, false));
    if (node.oneOf) apply(this.#union(outcome.value, node.oneOf, true));
    for (const part of node.allOf ?? []) apply(this.visit(outcome.value, part));

    if (!isContainer(outcome.value)) {
      if (!outcome.issues.length) apply(this.#scalar(outcome.value, node));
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

  /** Leaves out each `null` that stands for an optional field, before any part of the schema counts it. */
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

  #scalar(value: unknown, node: JsonSchema): Outcome {
    const messages = this.#keywords.check(value, node);
    if (!messages.length) return { value, issues: [], reread: false };
    const readings = readingsOf(value, node);
    const fitting = readings.filter((reading) => !this.#keywords.check(reading, node).length);
    if (fitting.length === 1) return { value: fitting[0], issues: [], reread: true };
    // For "12" against a maximum of 9, the bound is the fault, not the quotes.
    const meant =
      fitting.length || hasType(value, node) ? undefined : readings.find((reading) => hasType(reading, node));
    const faults = meant === undefined ? messages : this.#keywords.check(meant, node);
    return { value, issues: faults.map((message) => ({ path: '', message })), reread: false };
  }

  #array(items: unknown[], node: JsonSchema): Outcome {
    const outcome: Outcome = { value: items, issues: [], reread: false };
    const values = items.map((item, index) =>
      outcome.issues.length > MAX_ISSUES
        ? item
        : absorb(outcome, this.visit(item, node.prefixItems?.[index] ?? node.items ?? true), index),
    );
    if (node.uniqueItems && new Set(values.map(canonical)).size < values.length) {
      outcome.issues.push({ path: '', message: 'Expected each item only once.' });
    }
    return values.every((item, index) => item === items[index]) ? outcome : { ...outcome, value: values };
  }

  #object(object: Input, node: JsonSchema): Outcome {
    const outcome: Outcome = { value: object, issues: [], reread: false };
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
      entries.set(key, absorb(outcome, result, key));
    }
    if (this.#applyDefaults) {
      for (const [key, property] of Object.entries(properties)) {
        if (!entries.has(key) && property.default !== undefined) entries.set(key, this.#defaultOf(property));
      }
    }
    for (const key of required) {
      const expected = Object.hasOwn(properties, key) ? ` Expected ${expectation(properties[key]!)}.` : '';
      if (!entries.has(key)) outcome.issues.push({ path: key, message: `This is required.${expected}` });
    }
    // An unchanged value stays the same object, by which `#visitOnce` knows it.
    const isSame = [...entries].every(([key, item]) => item === object[key]);
    return isSame ? outcome : { ...outcome, value: Object.fromEntries(entries) };
  }

  #defaultOf(property: JsonSchema): unknown {
    if (!isContainer(property.default)) return property.default;
    const value = structuredClone(property.default);
    // In a recursive schema, a default could hold itself without end.
    if (this.#defaulting.has(property)) return value;
    this.#defaulting.add(property);
    const filled = this.visit(value, property);
    this.#defaulting.delete(property);
    return filled.issues.length ? value : filled.value;
  }

  #visitOnce(value: unknown, node: Node): Outcome {
    if (!isContainer(value)) return this.visit(value, node);
    const seen = this.#visited.get(node) ?? new Map<object, Outcome>();
    this.#visited.set(node, seen);
    if (!seen.has(value)) seen.set(value, this.visit(value, node));
    return seen.get(value)!;
  }

  #union(value: unknown, branches: JsonSchema[], onlyOne: boolean): Outcome {
    const outcomes: Outcome[] = [];
    for (const branch of branches) {
      const outcome = this.visit(value, branch);
      if (!onlyOne && !outcome.issues.length && !outcome.reread) return outcome;
      outcomes.push(outcome);
    }
    const fitting = outcomes.filter(({ issues }) => !issues.length);
    const exact = fitting.filter(({ reread }) => !reread);
    if (exact.length === 1) return exact[0]!;
    if (!exact.length && new Set(fitting.map((outcome) => canonical(outcome.value))).size === 1)
      return fitting[0]!;

    const targets = branches.map((branch) => (branch.$ref ? this.#keywords.follow(branch) : branch));
    const meant = outcomes.filter((_, index) => isMeant(value, targets[index]!));
    if (!fitting.length && meant.length === 1) return meant[0]!;
    const choices = expectation({ anyOf: targets as JsonSchema[] });
    return refused(
      value,
      fitting.length
        ? `This fits more than one of: ${choices}.`
        : `Expected ${choices}, but got ${preview(value)}.`,
    );
  }
}

const ANYTHING: JsonSchema = {};

/** Adds a part's outcome to the whole's, and returns the part's value. */
function absorb(whole: Outcome, part: Outcome, key?: string | number): unknown {
  whole.reread ||= part.reread;
  for (const { path, message } of part.issues) {
    // Several parts of a schema may find the same fault.
    const isKnown =
      key === undefined && whole.issues.some((it) => it.path === path && it.message === message);
    if (isKnown || whole.issues.length > MAX_ISSUES) continue;
    whole.issues.push({ path: key === undefined ? path : path ? `${key}.${path}` : String(key), message });
  }
  return part.value;
}

function canonical(value: unknown): string {
  return JSON.stringify(value, (_key, item: unknown) =>
    isContainer(item) && !Array.isArray(item)
      ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)))
      : item,
  );
}
