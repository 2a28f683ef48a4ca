import { FormCall } from '../form/form-call.js';
import { staysInTab } from '../form/submission.js';
import { typeOf } from '../markup/secrets.js';
import { Activation, type DefaultAction, loadReaders, type Readers } from '../outcome/activation.js';
import type { Request, Source } from './source.js';

/** A button or a link, which is pressed. */
export const prepare: Source = async (request) => {
  const readers = await loadReaders(request);
  const button = request.targets[0] as HTMLElement;
  const { form } = button as HTMLButtonElement;
  if (form && /submit|image/.test(typeOf(button)))
    return new FormCall(request, form, readers).plan({}, undefined, button);

  const activation = new Activation(request, readers);
  const follow = (event: Event): void => {
    if (activation.hasStarted || !event.composedPath().includes(button)) return;
    activation.follow(event, button, () =>
      button instanceof HTMLAnchorElement ? linkAction(request, button, event, activation, readers) : {},
    );
  };
  return {
    ask: !request.autosubmit,
    run() {
      addEventListener('click', follow, { capture: true, signal: activation.signal });
      return activation.press(() => button.click(), button);
    },
    settle: () => activation.end(),
  };
};

function linkAction(
  request: Request,
  link: HTMLAnchorElement,
  click: Event,
  { redactor }: Activation,
  readers?: Readers,
): DefaultAction {
  const url = new URL(link.href);
  const isFragment = link.href.includes('#') && link.href.split('#')[0] === location.href.split('#')[0];
  if (!url.protocol.startsWith('http') || isFragment || link.hasAttribute('download')) return {};
  if (request.resultFrom && url.origin === location.origin) {
    const outgoing = { method: 'GET', url, headers: { accept: 'text/html,*/*;q=0.8' } };
    return {
      url: url.href,
      send: () => readers!.sendInBackground(request, { outgoing, source: link }, redactor),
    };
  }
  // The browser would leave at once, ahead of the reply, so it is left only the links whose settings it must apply.
  const hasSettings =
    link.referrerPolicy || link.relList.contains('noreferrer') || /^_(top|parent)$/i.test(link.target);
  // Without the person's own click, a browser blocks a new tab, and the agent could not follow there.
  if (!staysInTab(link.target) || (click.eventPhase && !hasSettings)) {
    click.preventDefault();
    request.call.context.navigate(url);
  }
  return { url: url.href };
}
