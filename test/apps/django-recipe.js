import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startDjango } from './django.js';
import { recipe } from './recipes.js';

/** The Django admin with `include` as its only template. */
export async function startDjangoRecipe(include = recipe("Django's admin")) {
  const templates = mkdtempSync(join(tmpdir(), 'menupan-templates-'));
  mkdirSync(`${templates}/admin`);
  writeFileSync(`${templates}/admin/base_site.html`, include);
  const django = await startDjango({ templates });
  return { ...django, close: () => django.close().then(() => rmSync(templates, { recursive: true })) };
}
