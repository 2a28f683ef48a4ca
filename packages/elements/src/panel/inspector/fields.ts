import { html, type TemplateResult } from 'lit/html.js';
import { live } from 'lit/directives/live.js';
import type { JsonSchema } from '../../../../runtime/src/types.js';
import { type Draft, isText, toText } from './draft.js';
import { choicesOf } from './example.js';

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** A control for each property of the schema, and the same input as JSON. They hold nothing back: the pipeline validates. */
export function fieldsView(schema: JsonSchema, draft: Draft, redraw: () => void): TemplateResult {
  const edit = (change: (text: string) => void) => (event: Event) => {
    change((event.target as Control).value);
    redraw();
  };
  const fields = Object.entries(schema.properties ?? {}).map(([name, property], at) => {
    const type = [property.type ?? []].flat().join(' | ');
    const note = [type, schema.required?.includes(name) ? 'required' : 'optional'].filter(Boolean).join(', ');
    return html`<div class="field" @input=${edit((text) => draft.setField(name, text, property))}>
      <div class="row"><label for="field-${at}"><code>${name}</code></label><small>${note}</small></div>
      ${controlView(`field-${at}`, property, draft.text(name, property))}
      <small id="field-${at}-hint">${property.description}</small></div>`;
  });
  return html`${fields.length ? fields : html`<small>Its schema names no input.</small>`}
    <details><summary>Raw JSON</summary>
      <textarea aria-label="Raw JSON" rows="6" spellcheck="false" aria-invalid=${Boolean(draft.fault)}
        .value=${live(draft.json)} @input=${edit((text) => draft.setJson(text))}></textarea></details>
    ${draft.fault ? html`<p class="finding" role="alert">${draft.fault}</p>` : ''}`;
}

function controlView(id: string, schema: JsonSchema, text: string): TemplateResult {
  const hint = `${id}-hint`;
  const choices = choicesOf(schema);
  const fallback = schema.default === undefined ? '' : `Default: ${toText(schema.default, schema)}`;
  if (choices) {
    return html`<select id=${id} aria-describedby=${hint}>
      <option value="" .selected=${live(!text)}>${fallback || 'Left out'}</option>${choices.map(
        ({ value, title }) => {
          const json = toText(value, schema);
          return html`<option value=${json} .selected=${live(json === text)}>${String(value)}${title ? ` (${title})` : ''}</option>`;
        },
      )}</select>`;
  }
  if (isText(schema) || /number|integer/.test(String(schema.type))) {
    return html`<input id=${id} aria-describedby=${hint} autocomplete="off" spellcheck="false"
      placeholder=${fallback || (schema.format === 'date' ? 'YYYY-MM-DD' : '')} .value=${live(text)}>`;
  }
  return html`<textarea id=${id} aria-describedby=${hint} rows="2" spellcheck="false"
    placeholder=${fallback || 'JSON'} .value=${live(text)}></textarea>`;
}
