import {
  type AgentId,
  agentRow,
  compareCopies,
  inFirstOrder,
  type Matrix,
  type MatrixRow,
  matrixSummary,
  searchRows,
  shownAgents,
} from '@skillscope/core';
import { matrixOf, plannerFor, readSupportingFile } from '@skillscope/disk';
import * as z from 'zod/mini';
import type { MatrixQuery } from '../api.ts';
import { HttpError } from '../errors.ts';
import { agentIds, range, rowQuery } from '../schemas.ts';
import { memoizePerView, type View } from '../view.ts';
import { pageOf, type Routes } from './routes.ts';

const MAX_VISITS = 10;

export function addAgentRoutes(routes: Routes): void {
  const { live } = routes;
  const matricesOf = memoizePerView(() => new Map<string, Matrix>());

  function matrixFor(view: View, asked: AgentId[] | undefined): Matrix {
    const others = shownAgents(view.otherAgents, asked);
    const key = others.map(({ column }) => column.id).join();
    const matrices = matricesOf(view);
    try {
      const matrix = matrices.get(key) ?? matrixOf(view.inventory, others);
      matrices.set(key, matrix);
      return matrix;
    } finally {
      live.watchFilesRead();
    }
  }

  const ofRow = { id: z.string(), agents: agentIds };

  const ofRows = { agents: agentIds, search: rowQuery.search, visit: z.optional(z.string().check(z.maxLength(100))) };
  const visits = new Map<string, Map<string, number>>();

  function rowsFor(
    view: View,
    { agents, search = '', visit }: MatrixQuery,
  ): { matrix: Matrix; rows: MatrixRow[]; isSorted: boolean } {
    const matrix = matrixFor(view, agents);
    let { rows } = matrix;
    if (visit) {
      const key = JSON.stringify([visit, view.request, matrix.columns]);
      const firstRanks = visits.get(key) ?? new Map<string, number>();
      visits.delete(key);
      visits.set(key, firstRanks);
      for (const old of [...visits.keys()].slice(0, -MAX_VISITS)) visits.delete(old);
      rows = inFirstOrder(matrix, firstRanks);
    }
    const isSorted = rows.every((row, index) => row === matrix.rows[index]);
    return { matrix, isSorted, rows: searchRows(rows, search, view.inventory.snapshot.machine.home) };
  }

  routes.get('agent-row-index', { ...ofRows, id: z.string() }, (view, query) => ({
    index: rowsFor(view, query).rows.findIndex(({ file }) => file === query.id),
  }));

  routes.get('agents', { ...range, ...ofRows }, (view, query) => {
    const { matrix, rows, isSorted } = rowsFor(view, query);
    const page = pageOf(rows, query);
    return {
      ...page,
      isSorted,
      items: page.items.map((row) => agentRow(matrix, row)),
      ...matrixSummary(matrix),
    };
  });

  routes.get('other-agents', {}, (view) => view.otherAgents.map(({ column }) => column));

  routes.get('agent-row', ofRow, (view, { id, agents }) => {
    const matrix = matrixFor(view, agents);
    const row = findRow(matrix, id);
    return row ? { row: agentRow(matrix, row), copies: row.copies.map((copy) => agentRow(matrix, copy)) } : null;
  });

  routes.get('agent-comparison', { left: z.string(), right: z.string(), agents: agentIds }, (view, query) => {
    const matrix = matrixFor(view, query.agents);
    const { open } = plannerFor(live.workspace, view.inventory);
    return { files: compareCopies(open, view.inventory, fileOf(matrix, query.left), fileOf(matrix, query.right)) };
  });

  routes.get('agent-file', { ...ofRow, path: z.string() }, (view, { id, agents, path }) =>
    readSupportingFile({ name: 'This skill', file: fileOf(matrixFor(view, agents), id) }, path),
  );

  routes.get('skill-agents', { id: z.string() }, (view, { id }) => {
    const { file } = view.skill(id);
    if (file === null || shownAgents(view.otherAgents).length === 0) return null;
    const matrix = matrixFor(view, []);
    const row = findRow(matrix, live.workspace.files.open(file).real);
    return row ? { row: agentRow(matrix, row), columns: matrix.columns } : null;
  });
}

const findRow = ({ rows }: Matrix, id: string): MatrixRow | undefined =>
  rows.find(({ file, claude }) => file === id || claude?.copy.id === id);

/** Files are reached only through a row of the matrix, never by a path from the request. */
function fileOf(matrix: Matrix, id: string): string {
  const row = findRow(matrix, id);
  if (!row) throw new HttpError(404, 'This skill is not there any more.');
  return row.file;
}
