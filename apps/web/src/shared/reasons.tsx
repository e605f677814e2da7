import { type Explanation, explain, type Skill, visible } from '@skillscope/core/presentation';
import type { ReactElement } from 'react';
import { TONE_CLASSES } from '../ui/badge.tsx';
import { FilePath } from '../ui/file-path.tsx';

export function Reasons({ skill, shell }: { skill: Skill; shell?: Explanation | null }): ReactElement | null {
  return <Explanations explanations={[...skill.reasons.map(explain), ...(shell ? [shell] : [])]} own={skill.file} />;
}

/** `own` is the file that a line without a file belongs to. */
export function Explanations({
  explanations,
  own,
}: {
  explanations: Explanation[];
  own: string | null;
}): ReactElement | null {
  if (explanations.length === 0) return null;
  return (
    <ul aria-label="Reasons" className="space-y-2">
      {explanations.map(({ tone, cause, next, file, line }) => {
        const place = file ?? (line ? own : null);
        return (
          <li key={cause + line} className={`wrap-anywhere rounded-lg px-3 py-2 leading-snug ${TONE_CLASSES[tone]}`}>
            <p>
              <span className="font-medium">{visible(cause)}</span> {next && visible(next)}
            </p>
            {place && <FilePath file={place} line={line} />}
          </li>
        );
      })}
    </ul>
  );
}
