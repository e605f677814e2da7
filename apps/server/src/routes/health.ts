import {
  describeConfigEffect,
  FINDING_STATES,
  type FindingGroup,
  groupFindings,
  healthHeadline,
  isErrorOrWarning,
  type SortedFindings,
  sharedMessage,
  sortFindings,
  totalIn,
} from '@skillscope/core';
import * as z from 'zod/mini';
import type { Reads } from '../api.ts';
import { mapYielding } from '../map-yielding.ts';
import { range, rowQuery } from '../schemas.ts';
import { memoizePerView, type View } from '../view.ts';
import { pageOf, type Routes } from './routes.ts';

export function addHealthRoutes(routes: Routes): void {
  const { live } = routes;
  const reportOf = memoizePerView((view) => checkAll(view).finally(() => live.watchFilesRead()));
  const among = z.enum(FINDING_STATES);
  // The config can give one rule two severities.
  const ofRule = { ...range, among, rule: z.string(), severity: z.optional(z.string()) };
  const groupsOf = async (view: View, query: Reads['merged-findings']['query']): Promise<FindingGroup[]> =>
    (await reportOf(view))[query.among].filter(
      ({ id, severity }) => id === query.rule && severity === (query.severity ?? severity),
    );

  routes.get('health', { among }, async (view, query) => {
    const report = await reportOf(view);
    return {
      headline: healthHeadline(report.standing),
      groups: report[query.among].map(({ findings, merged, ...rule }) => ({
        ...rule,
        total: findings.length,
        shown: merged.length,
      })),
      dismissed: totalIn(report.dismissed),
      silenced: totalIn(report.silenced),
      configEffect: describeConfigEffect(report),
    };
  });

  routes.get('findings', { ...ofRule, mergedAs: z.optional(z.string()) }, async (view, query) => {
    const groups = await groupsOf(view, query);
    const holders =
      query.mergedAs === undefined
        ? groups
        : groups.flatMap(({ merged }) => merged.filter((item) => item.key === query.mergedAs));
    return pageOf(
      holders.flatMap(({ findings }) => findings),
      query,
    );
  });

  routes.get('merged-findings', ofRule, async (view, query) => {
    const page = pageOf(
      (await groupsOf(view, query)).flatMap(({ merged }) => merged),
      query,
    );
    const items = page.items.map((item) => {
      const { key, pack, findings } = item;
      return { key, pack, message: sharedMessage(item), total: findings.length, first: findings[0] };
    });
    return { ...page, items };
  });

  // These two check only the skills that are on screen.
  routes.get('skill-findings', { id: z.string() }, (view, { id }) => {
    live.watchFilesRead();
    return { groups: groupFindings(view.findingsOf(view.skill(id))) };
  });

  routes.get('row-findings', { ...rowQuery, ...range }, (view, query) => {
    live.watchFilesRead();
    return pageOf(view.query(query).rows, query).items.flatMap(({ skill }) => {
      const groups = groupFindings(view.findingsOf(skill).filter(({ severity }) => isErrorOrWarning(severity)));
      return groups[0] ? { id: skill.id, severity: groups[0].severity, titles: groups.map(({ title }) => title) } : [];
    });
  });
}

async function checkAll({ checker, inventory, isDismissed }: View): Promise<SortedFindings> {
  const ofSkills = await mapYielding(inventory.skills, (skill) => checker.ofSkill(skill));
  return sortFindings([checker.ofSetup(), ...ofSkills].flat(), isDismissed);
}
