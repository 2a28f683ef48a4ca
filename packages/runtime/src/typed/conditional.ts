import { checkChoices, withChoices } from '../definition/choices.js';
import { hub } from '../hub.js';
import type { RegisterOptions } from '../register.js';
import { offer, reportRefusal, withdraw } from '../registry.js';
import type { Tool } from '../tool.js';
import type { TypedHandler } from './handlers.js';
import { FUNCTIONS, type Globals, type Mark, TOOLS_LOADING } from './keys.js';

const globals = globalThis as Globals;

/** One tool, and the `register` calls that still want it. The latest one's options hold. */
interface Hold {
  name: string;
  instance?: object;
  calls: RegisterOptions[];
  /** The tool as the plugin wrote it, while the address is among its `@pages`. */
  declared?: Tool;
  offered: Tool;
}

const holds = new Set<Hold>();

/** The `@conditional` tools of a function or an exported object, or the tools of an instance's class. */
export function toolNamesOf(target: object): string[] {
  return [...(globals[FUNCTIONS] ?? [])].flatMap(([name, mark]) =>
    mark.conditional && stands(mark, target) ? name : [],
  );
}

/** Offers these tools until the signal of every call that asked for them has aborted. */
export async function offerConditional(
  target: object,
  names: string[],
  options: RegisterOptions,
): Promise<boolean> {
  await globals[TOOLS_LOADING];
  if (options.signal?.aborted) return false;
  const known = names.flatMap((name) => hub().conditional.get(name) ?? []);
  if (known.length === names.length) checkChoices(known, options.choices);
  // Bad choices throw here, before they can take the place of good ones.
  for (const tool of known) withChoices(tool, options.choices);
  if (!known.length) reportRefusal({ name: names[0] } as Tool, 'pages');

  hub().addEventListener('change', followAddress);
  const offers = names.map((name) => {
    // `register(cart)` and `register(cart.add)` ask for one tool, and each instance of a class for its own.
    const instance = globals[FUNCTIONS]!.get(name)!.ofInstances ? target : undefined;
    const hold = [...holds].find((one) => one.name === name && one.instance === instance) ?? {
      name,
      instance,
      calls: [],
      offered: { name } as Tool,
    };
    const call = { ...options };
    holds.add(hold);
    hold.calls.push(call);
    options.signal?.addEventListener('abort', () => release(hold, call), { once: true });
    return update(hold);
  });
  return (await Promise.all(offers)).includes(true);
}

function release(hold: Hold, call: RegisterOptions): void {
  hold.calls = hold.calls.filter((other) => other !== call);
  if (!hold.calls.length) holds.delete(hold);
  void update(hold);
}

function followAddress(): void {
  for (const hold of holds) if (hub().conditional.get(hold.name) !== hold.declared) void update(hold);
}

async function update(hold: Hold): Promise<boolean> {
  const declared = (hold.declared = hub().conditional.get(hold.name));
  const latest = hold.calls.at(-1);
  const schemas = declared && latest && withChoices(declared, latest.choices);
  if (!schemas) {
    withdraw(hold.offered);
    return false;
  }
  const load = async (): Promise<TypedHandler> => {
    const handler: TypedHandler = await declared.load();
    return (input, call) => handler(input, call, hold.instance);
  };
  return offer(Object.assign(hold.offered, declared, schemas, { exposedTo: latest.exposedTo, load }));
}

function stands({ get, method, ofInstances }: Mark, target: object): boolean {
  try {
    const value = get() as Record<string, unknown> & (new () => object);
    if (ofInstances) return target instanceof value;
    return value === target || (method !== undefined && value[method] === target);
  } catch {
    // Its module is still running and has not reached the declaration, so nobody holds it yet.
    return false;
  }
}
