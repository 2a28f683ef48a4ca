import { ToolError } from '../../../runtime/src/tool-error.js';
import type { Handler, Plan } from '../../../runtime/src/tool.js';
import { emit } from '../events.js';
import type { Binding } from '../live/binding.js';
import { attr } from '../markup/dom.js';
import * as script from './script.js';
import type { Source } from './source.js';
import { sourceFor } from './typed.js';

type State = 'waiting' | 'running';

/** Read-only calls overlap, so a state lasts until the last of them leaves it. */
const openCalls = new WeakMap<Binding, Map<object, State>>();

/** Even an `import()` of what is loaded takes a task or more. */
const sources = new Map<unknown, Source>();

/** Loads a tool's source, and adds what all sources share: the `webmcp-call` event and the states. */
export async function loadHandler(binding: Binding): Promise<Handler> {
  const declaration = binding.declaration!;
  const prepare = sources.get(declaration.source) ?? (await loadSource(binding));
  if (declaration.source !== 'typed') sources.set(declaration.source, prepare);
  const { element, tool } = declaration;
  return async (input, call) => {
    let isAllowed: boolean | undefined;
    const announce = (): void => {
      isAllowed ??= emit(element, 'webmcp-call', { name: tool.name, input: structuredClone(input) }, true);
      if (!isAllowed)
        throw new ToolError('The page refused this call. Nothing ran. Tell the person.', {
          code: 'declined',
        });
    };
    const option = (name: string): string | undefined => (binding.owner && attr(element, name)) || undefined;
    const plan = await prepare({
      ...declaration,
      input,
      call,
      binding,
      announce,
      resultFrom: option('result-from'),
      errorFrom: option('error-from'),
    });
    showState(binding, call, 'waiting');
    // Not a copy, which would work out a dialog's `fields` for calls that show none.
    return Object.assign(Object.create(plan) as Plan, {
      run() {
        showState(binding, call, 'running');
        announce();
        return plan.run();
      },
      settle(reply, ran) {
        showState(binding, call);
        plan.settle?.(reply, ran);
      },
    } satisfies Plan);
  };
}

async function loadSource({ declaration }: Binding): Promise<Source> {
  switch (declaration!.source) {
    case 'typed':
      return sourceFor(await declaration!.loadTyped!());
    case 'form':
      return (await import('./form.js')).prepare;
    case 'repeated-forms':
      return (await import('./repeated-forms.js')).prepare;
    case 'button':
      return (await import('./button.js')).prepare;
    case 'endpoint':
      return (await import('./endpoint.js')).prepare;
    case 'region':
      return (await import('./region.js')).prepare;
    default:
      return script.prepare;
  }
}

function showState(binding: Binding, call: object, state?: State): void {
  const calls = openCalls.get(binding) ?? new Map<object, State>();
  openCalls.set(binding, calls);
  if (state) calls.set(call, state);
  else calls.delete(call);
  for (const name of ['waiting', 'running'] as const)
    binding.owner?.states[[...calls.values()].includes(name) ? 'add' : 'delete'](name);
}
