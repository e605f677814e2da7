import {
  changeableSkill,
  editableText,
  editorFields,
  entryTextOf,
  listingEffect,
  Refusal,
  setEditorFields,
} from '@skillscope/core';
import { inventoryWithText, pathInSkill, plannerFor } from '@skillscope/disk';
import * as z from 'zod/mini';
import { openInEditor } from '../open-in-editor.ts';
import type { Routes } from './routes.ts';

export function addEditorRoutes(routes: Routes): void {
  const { workspace } = routes.live;

  routes.get('source', { id: z.string() }, ({ inventory }, { id }) => {
    if (!inventory.skills.some((skill) => skill.id === id)) return null;
    const { file } = changeableSkill(inventory, id);
    const planner = plannerFor(workspace, inventory);
    return planner.open(file).type === 'missing' ? null : { file, text: editableText(planner, file) };
  });

  // This previews the editor's unsaved text. Its fields are given even if its file is gone.
  routes.post('preview-text', {}, z.object({ id: z.string(), text: z.string() }), (view, { id, text }) => {
    const { inventory, request } = view();
    const fields = editorFields(text);
    if (!inventory.skills.some((skill) => skill.id === id)) return { fields, effect: null };
    const after = inventoryWithText(workspace, request, changeableSkill(inventory, id).file, text);
    const skill = after.skills.find((candidate) => candidate.id === id);
    if (!skill) return { fields, effect: null };
    return {
      fields,
      effect: { skill, ...entryTextOf(skill, after.listing.cap), listing: listingEffect(inventory, after) },
    };
  });

  const enteredFields = z.object({
    description: z.exactOptional(z.string()),
    whenToUse: z.exactOptional(z.string()),
    isOpenToModel: z.exactOptional(z.boolean()),
    isOpenToUser: z.exactOptional(z.boolean()),
  });
  routes.post('set-field', {}, z.object({ text: z.string(), entered: enteredFields }), (_view, { text, entered }) => {
    const edited = setEditorFields(text, entered);
    return { text: edited, before: editorFields(text), after: editorFields(edited) };
  });

  const target = z.union([
    z.object({ id: z.string(), path: z.optional(z.string()) }),
    z.object({ settings: z.string() }),
  ]);
  routes.post('open', { access: 'write' }, target, async (view, body) => {
    const file =
      'id' in body
        ? pathInSkill(view().skill(body.id), body.path)
        : view().inventory.snapshot.layers.find((layer) => layer.file === body.settings)?.file;
    if (file === undefined) throw new Refusal('That is not a settings file of this project.');
    await openInEditor(file);
    return { file };
  });
}
