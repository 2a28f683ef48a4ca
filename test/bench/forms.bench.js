// Registering large forms, the cost of unrelated changes, and reading page text, with the drop-in script.
import { launchChromium } from '../../dist/cli/src/session/chromium.js';
import { pageWith, serve } from '../support/server.js';

const RUNS = 5;
const times = (count, item) => Array.from({ length: count }, (_, index) => item(index)).join('');
const CONTROLS = [
  (name) => `<input id="${name}" name="${name}" maxlength="40">`,
  (name) => `<input id="${name}" name="${name}" type="number" min="0" step="0.01">`,
  (name) => `<select id="${name}" name="${name}"><option value="s">Small<option value="l">Large</select>`,
  (name) => `<input id="${name}" name="${name}" type="checkbox">`,
];
const bigForm = (count) =>
  `<webmcp-tool name="t" description="Test."><form>${times(count, (n) => `<p><label for="f${n}">Field ${n}</label>${CONTROLS[n % 4](`f${n}`)}</p>`)}</form></webmcp-tool>`;
const cards = (count) =>
  `<webmcp-tool name="t" description="Test." key="sku">${times(
    count,
    (n) => `<article><h3>Product ${n}</h3><form method="post">
    <input type="hidden" name="sku" value="p${n}"><label>Quantity <input type="number" name="qty" min="1" value="1"></label><button>Add</button></form></article>`,
  )}</webmcp-tool>`;
const region = (bytes) =>
  `<webmcp-tool name="t" description="Test." result-from="#text"></webmcp-tool><div id="text">${times(bytes / 100, (n) => `<p>${'Some words of text. '.repeat(4)}<b>${String(n).padStart(18, '0')}</b>.</p>`)}</div>`;

/** In the page: inserts a disabled tool, and lets the browser finish its own work on it (layout, autofill). */
async function insert(html) {
  await customElements.whenDefined('webmcp-tool');
  const main = document.querySelector('main');
  main.innerHTML = html.replace('<webmcp-tool', '<webmcp-tool disabled');
  await new Promise((resolve) =>
    requestAnimationFrame(() => setTimeout(() => requestIdleCallback(resolve), 300)),
  );
}

/** In the page: times the tool from being enabled until the browser has it. */
async function timeRegistration() {
  const registered = new Promise((resolve) => (document.modelContext.ontoolchange = resolve));
  const start = performance.now();
  document.querySelector('[disabled]').removeAttribute('disabled');
  await registered;
  return performance.now() - start;
}

/** In the page: counts how often a form is read during 1,000 changes elsewhere. */
async function timeUnrelatedChanges() {
  let readings = 0;
  const { get } = Object.getOwnPropertyDescriptor(HTMLFormElement.prototype, 'elements');
  Object.defineProperty(HTMLFormElement.prototype, 'elements', {
    get() {
      return (readings++, get.call(this));
    },
  });
  const start = performance.now();
  for (let change = 0; change < 1000; change++) {
    document.querySelector('aside').innerHTML = `<p>${change}</p>`;
    await Promise.resolve();
  }
  return { ms: performance.now() - start, readings };
}

async function timeCall(offset) {
  const [tool] = await document.modelContext.getTools();
  await document.modelContext.executeTool(tool, {});
  const start = performance.now();
  await document.modelContext.executeTool(tool, { offset });
  return performance.now() - start;
}

// The second tool loads the code for the other sources ahead of the timing.
const site = await serve({
  routes: { '/': pageWith('<aside></aside><main></main><webmcp-tool></webmcp-tool>') },
});
const browser = await launchChromium({ native: true });
const page = await browser.newPage();

const add = (name, ms, note = '') =>
  console.log(`${name.padEnd(44)}${ms.toFixed(1).padStart(8)} ms  ${note}`);

const session = await page.context().newCDPSession(page);
await session.send('Performance.enable', { timeDomain: 'threadTicks' });
const cpuTime = async () =>
  (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime').value *
  1000;

/** The time to register, and the main thread's share of it, which holds on a busy machine too. */
async function register(html) {
  await page.evaluate(insert, html);
  const start = await cpuTime();
  const ms = await page.evaluate(timeRegistration);
  return { ms, cpu: (await cpuTime()) - start };
}

/** The median, each run on a freshly loaded page. */
async function median(measure) {
  const results = [];
  for (let run = 0; run < RUNS; run++) {
    await page.goto(site.url);
    results.push(await measure());
  }
  const middle = (key) => results.map((result) => result[key]).sort((a, b) => a - b)[RUNS >> 1];
  return { ms: middle('ms'), cpu: middle('cpu') };
}

try {
  for (const [name, markup, count] of [
    ['controls in a form', bigForm, 500],
    ['repeated forms', cards, 1000],
  ]) {
    const small = await median(() => register(markup(count)));
    add(`register ${count} ${name}`, small.ms, `${small.cpu.toFixed(1)} ms of CPU; budget 50 ms`);
    const large = await median(() => register(markup(count * 4)));
    add(
      `register ${count * 4} ${name}`,
      large.ms,
      `${(large.cpu / small.cpu).toFixed(1)} times the CPU for 4 times as many`,
    );
  }
  const { ms, readings } = await page.evaluate(timeUnrelatedChanges);
  add('1,000 unrelated changes beside 4,000 forms', ms, `${readings} forms read`);
  for (const [name, offset] of [
    ['first', 0],
    ['last', 996_000],
  ]) {
    const read = async () => {
      await register(region(1_000_000));
      return { ms: await page.evaluate(timeCall, offset) };
    };
    add(`${name} page of 1 MB of text`, (await median(read)).ms);
  }
} finally {
  await browser.close();
  await site.close();
}
