import type { Skill } from '../resolve/inventory.ts';
import type { Reason } from '../resolve/reasons.ts';
import { explain } from '../wording/explain.ts';
import type { Spot } from './rule.ts';

/** For rules that only report what the inventory has found. The subject is the reason's code. */
export const spotsOfReasons = ({ reasons }: Skill, codes: Reason['code'][]): Spot[] =>
  reasons
    .filter(({ code }) => codes.includes(code))
    .map((reason) => {
      const { cause, next, line } = explain(reason);
      return { line, message: next ? `${cause} ${next}` : cause, subject: reason.code };
    });
