import { idleOverrides, listOverrides, readProfiles, usersPathsOf } from '@skillscope/core';
import { listArchive, listArchivedFiles, plannerFor, readArchivedFile, writerOf } from '@skillscope/disk';
import * as z from 'zod/mini';
import { range } from '../schemas.ts';
import { pageOf, type Routes } from './routes.ts';

export function addSettingsRoutes(routes: Routes): void {
  const { workspace } = routes.live;

  routes.get('overrides', range, ({ inventory }, query) => {
    const rows = listOverrides(inventory, workspace.files.open);
    return { ...pageOf(rows, query), ...idleOverrides(rows) };
  });

  routes.get('history', { limit: range.offset }, (_view, { limit }) => {
    const changes = [];
    for (const entry of writerOf(workspace).entries()) {
      if (changes.length === limit) return { changes, hasMore: true };
      const operations = entry.operations.filter((operation) => usersPathsOf(operation, workspace.dataDir).length > 0);
      changes.push({ ...entry, operations });
    }
    return { changes, hasMore: false };
  });

  routes.get('profiles', {}, ({ inventory }) => ({
    profiles: readProfiles(plannerFor(workspace, inventory).open, workspace.dataDir),
  }));

  routes.get('archive', {}, () => ({ archived: listArchive(workspace.dataDir) }));

  routes.get('archived-files', { id: range.offset }, (_view, { id }) => listArchivedFiles(workspace.dataDir, id));

  routes.get('archived-file', { id: range.offset, path: z.string() }, (_view, { id, path }) =>
    readArchivedFile(workspace.dataDir, id, path),
  );
}
