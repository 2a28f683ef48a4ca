import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { JsonSchema } from '../../../../runtime/src/types.js';
import { type Draft, isText, toText } from './draft.js';
import { choicesOf } from './example.js';
import { rulesOf } from './rules.js';

type FieldElement = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/**
 * Renders a control for each property of the schema, and the same input as JSON. The controls validate nothing, so
 * that the author sees what an agent is told about bad input.
 */
export function fieldsView(schema: JsonSchema, draft: Draft, redraw: () => void): TemplateResult {
  const edit = (change: (text: string) => void) => (event: Event) => {
    change((event.target as FieldElement).value);
    redraw();
  };
  const fields = Object.entries(schema.properties ?? {}).map(([name, property], at) => {
    const note = rulesOf(property, Boolean(schema.required?.includes(name)));
    return html`<div class="field" @input=${edit((text) => draft.setField(name, text, property))}>
      <div class="row"><label for="field-${at}"><code>${name}</code></label><small>${note}</small></div>
      ${controlView(`field-${at}`, property, draft.text(name, property))}
      <small id="field-${at}-hint">${property.description}</small></div>`;
  });
  // While the JSON is broken the fields are locked, as an edit in one would overwrite that text.
  return html`${fields.length ? html`<fieldset class="fields" ?disabled=${Boolean(draft.fault)}>${fields}</fieldset>` : html`<small>This tool takes no input.</small>`}
    <details><summary>Raw JSON</summary>
      <textarea aria-label="Raw JSON" rows="6" spellcheck="false" aria-invalid=${Boolean(draft.fault)}
        .value=${live(draft.json)} @input=${edit((text) => draft.setJson(text))}></textarea></details>
    ${
      draft.fault
        ? html`<p class="finding"><span role="alert">${draft.fault}</span>
      <button type="button" @click=${edit(() => draft.restoreJson())}>Go back to the last valid input</button></p>`
        : nothing
    }`;
}

function controlView(id: string, schema: JsonSchema, text: string): TemplateResult {
  const hint = `${id}-hint`;
  const choices = choicesOf(schema);
  const fallback = schema.default === undefined ? '' : `Default: ${toText(schema.default, schema)}`;
  if (choices) {
    // The raw JSON may hold a value that is not in the list, and the control must not hide that.
    const isUnlisted = text && !choices.some(({ value }) => toText(value, schema) === text);
    return html`<select id=${id} aria-describedby=${hint}>
      <option value="" .selected=${live(!text)}>${fallback || 'Left out'}</option>${choices.map(
        ({ value, title }) => {
          const json = toText(value, schema);
          return html`<option value=${json} .selected=${live(json === text)}>${String(value)}${title ? ` (${title})` : ''}</option>`;
        },
      )}${isUnlisted ? html`<option value=${text} .selected=${live(true)}>${text} (not in the list)</option>` : nothing}</select>`;
  }
  if (isText(schema) || /number|integer/.test(String(schema.type))) {
    return html`<input id=${id} aria-describedby=${hint} autocomplete="off" spellcheck="false"
      placeholder=${fallback || (schema.format === 'date' ? 'YYYY-MM-DD' : '')} .value=${live(text)}>`;
  }
  return html`<textarea id=${id} aria-describedby=${hint} rows="2" spellcheck="false"
    placeholder=${fallback || 'JSON'} .value=${live(text)}></textarea>`;
}
