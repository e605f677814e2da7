import {
  type AgentId,
  agentRow,
  compareCopies,
  type Matrix,
  type MatrixRow,
  matrixSummary,
  searchRows,
  shownAgents,
} from '@skillscope/core';
import { matrixOf, plannerFor, readSupportingFile } from '@skillscope/disk';
import * as z from 'zod/mini';
import { HttpError } from '../errors.ts';
import { agentIds, flag, range, rowQuery } from '../schemas.ts';
import { memoizePerView, type View } from '../view.ts';
import { pageOf, type Routes } from './routes.ts';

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

  routes.get('agents', { ...range, agents: agentIds, search: rowQuery.search, differingOnly: flag }, (view, query) => {
    const matrix = matrixFor(view, query.agents);
    const found = searchRows(matrix.rows, query.search ?? '', view.inventory.snapshot.machine.home);
    const page = pageOf(query.differingOnly ? found.filter(({ differences }) => differences.length > 0) : found, query);
    return {
      ...page,
      items: page.items.map((row) => agentRow(matrix, row)),
      ...matrixSummary(matrix),
      addable: view.otherAgents.flatMap((agent) => (matrix.others.includes(agent) ? [] : agent.column)),
    };
  });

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
