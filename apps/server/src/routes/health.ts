import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Finding, type FindingGroup, groupFindings, healthHeadline } from '@skillscope/core';
import * as z from 'zod/mini';
import { range, rowQuery } from '../schemas.ts';
import type { View } from '../view.ts';
import { pageOf, type Routes } from './routes.ts';

const SKILLS_PER_TURN = 100;

type Report = Record<'standing' | 'dismissed', FindingGroup[]>;

export function addHealthRoutes(routes: Routes): void {
  const { live } = routes;
  const reports = new WeakMap<View, Promise<Report>>();
  const reportOf = (view: View): Promise<Report> => {
    const report = reports.get(view) ?? checkAll(view).finally(() => live.watchSoon());
    reports.set(view, report);
    return report;
  };
  const among = z.enum(['standing', 'dismissed']);

  routes.get('health', { among }, async (view, query) => {
    const report = await reportOf(view);
    return {
      headline: healthHeadline(report.standing),
      groups: report[query.among].map(({ findings, ...rule }) => ({ ...rule, total: findings.length })),
      dismissed: report.dismissed.reduce((sum, { findings }) => sum + findings.length, 0),
    };
  });

  routes.get('findings', { ...range, among, rule: z.string() }, async (view, query) =>
    pageOf((await reportOf(view))[query.among].find(({ id }) => id === query.rule)?.findings ?? [], query),
  );

  // These two check only the skills that are on screen.
  routes.get('skill-findings', { id: z.string() }, (view, { id }) => {
    live.watchSoon();
    return { groups: groupFindings(view.findingsOf(view.skill(id))) };
  });

  routes.get('row-findings', { ...rowQuery, ...range }, (view, query) => {
    live.watchSoon();
    const isPressing = ({ severity }: Finding): boolean => severity === 'error' || severity === 'warning';
    return pageOf(view.query(query).rows, query).items.flatMap(({ skill }) => {
      const groups = groupFindings(view.findingsOf(skill).filter(isPressing));
      return groups[0] ? { id: skill.id, severity: groups[0].severity, titles: groups.map(({ title }) => title) } : [];
    });
  });
}

/** Whole files are read a few at a time, so that other requests get their turn. */
async function checkAll({ checkup, inventory, isDismissed }: View): Promise<Report> {
  const findings = checkup.ofSetup();
  for (const [index, skill] of inventory.skills.entries()) {
    if (index % SKILLS_PER_TURN === 0) await nextTurn();
    findings.push(...checkup.ofSkill(skill));
  }
  return {
    standing: groupFindings(findings.filter((finding) => !isDismissed(finding))),
    dismissed: groupFindings(findings.filter(isDismissed)),
  };
}
