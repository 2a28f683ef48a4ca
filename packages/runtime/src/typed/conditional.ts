import { checkChoices, withChoices } from '../definition/choices.js';
import { hub } from '../hub.js';
import type { RegisterOptions } from '../register.js';
import { offer, reportRefusal, withdraw } from '../registry.js';
import type { Tool } from '../tool.js';
import type { TypedHandler } from './handlers.js';
import { FUNCTIONS, type Globals, type Mark, TOOLS_LOADING } from './keys.js';

const globals = globalThis as Globals;

/** One offered tool, with the options of each `register` call that still wants it. The latest options apply. */
interface Registration {
  name: string;
  instance?: object;
  calls: RegisterOptions[];
  /** The tool as the plugin generated it. It is missing while the address is outside its `@pages`. */
  declared?: Tool;
  offered: Tool;
}

const registrations = new Set<Registration>();

/** The `@conditional` tools of a function or an exported object, or the tools of an instance's class. */
export function toolNamesOf(target: object): string[] {
  return [...(globals[FUNCTIONS] ?? [])].flatMap(([name, mark]) =>
    mark.conditional && belongsTo(mark, target) ? name : [],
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
  // Invalid choices throw here, before they can replace the valid ones of an earlier call.
  for (const tool of known) withChoices(tool, options.choices);
  if (!known.length) reportRefusal({ name: names[0] } as Tool, 'pages');

  hub().addEventListener('change', followAddress);
  const offers = names.map((name) => {
    // `register(cart)` and `register(cart.add)` share one registration, but each instance of a class has its own.
    const instance = globals[FUNCTIONS]!.get(name)!.ofInstances ? target : undefined;
    const registration = [...registrations].find((one) => one.name === name && one.instance === instance) ?? {
      name,
      instance,
      calls: [],
      offered: { name } as Tool,
    };
    const call = { ...options };
    registrations.add(registration);
    registration.calls.push(call);
    options.signal?.addEventListener('abort', () => release(registration, call), { once: true });
    return update(registration);
  });
  return (await Promise.all(offers)).includes(true);
}

function release(registration: Registration, call: RegisterOptions): void {
  registration.calls = registration.calls.filter((other) => other !== call);
  if (!registration.calls.length) registrations.delete(registration);
  void update(registration);
}

function followAddress(): void {
  for (const registration of registrations)
    if (hub().conditional.get(registration.name) !== registration.declared) void update(registration);
}

async function update(registration: Registration): Promise<boolean> {
  const declared = (registration.declared = hub().conditional.get(registration.name));
  const latest = registration.calls.at(-1);
  const schemas = declared && latest && withChoices(declared, latest.choices);
  if (!schemas) {
    withdraw(registration.offered);
    return false;
  }
  const load = async (): Promise<TypedHandler> => {
    const handler: TypedHandler = await declared.load();
    return (input, call) => handler(input, call, registration.instance);
  };
  return offer(Object.assign(registration.offered, declared, schemas, { exposedTo: latest.exposedTo, load }));
}

function belongsTo({ get, method, ofInstances }: Mark, target: object): boolean {
  try {
    const value = get() as Record<string, unknown> & (new () => object);
    if (ofInstances) return target instanceof value;
    return value === target || (method !== undefined && value[method] === target);
  } catch {
    // The module has not reached this declaration yet, so the target cannot be it.
    return false;
  }
}
