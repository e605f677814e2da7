import { Refusal } from '../base/refusal.ts';
import type { Skill } from '../model/inventory.ts';
import { SCOPE_LABELS, type Scope } from '../model/scopes.ts';
import type { Pack, Packs } from './pack.ts';
import { sourceKey, withoutCredentials } from './source-names.ts';

export const YOURS = 'Yours';
const OTHERS_SCOPES: Scope[] = ['enterprise', 'synced', 'built-in'];
/** What the skills that are in no pack go by. */
export const OTHER_GROUPS = [YOURS, ...OTHERS_SCOPES.map((scope) => SCOPE_LABELS[scope])];

/** The name of a skill's pack, else "Yours", or its scope if it is not the user's. */
export const packNameOf = ({ bySkill }: Packs, { id, scope }: Skill): string =>
  bySkill.get(id)?.name ?? (OTHERS_SCOPES.includes(scope) ? SCOPE_LABELS[scope] : YOURS);

const MAX_NAMES_SHOWN = 20;

/** The pack that a user means by its name, its source, or a part such as `repo` of `owner/repo`. Else a refusal. */
export function packCalled({ packs }: Pick<Packs, 'packs'>, typed: string): Pack {
  const wanted = withoutCredentials(typed.trim());
  const isWanted = (text: string | undefined): boolean => text?.toLowerCase() === wanted.toLowerCase();
  const ways: ((pack: Pack) => boolean)[] = [
    ({ name }) => name === typed,
    ({ name }) => isWanted(name),
    ({ source, root }) => sourceKey(source) === sourceKey(wanted) || root === wanted,
    ({ kind, name, root }) =>
      kind === 'plugin'
        ? isWanted(name.split('@')[0])
        : isWanted(
            name
              .split('/')
              .at(-1)
              ?.replace(/\.git$/, ''),
          ) || isWanted(root?.split('/').at(-1)),
  ];
  const [pack, ...others] = ways.map((way) => packs.filter(way)).find(({ length }) => length > 0) ?? [];
  if (pack && others.length === 0) return pack;
  if (pack) throw new Refusal(`${wanted} could mean ${namesOf([pack, ...others])}. Give one of those names.`);
  throw new Refusal(
    `No pack is called ${wanted}. ${packs.length > 0 ? `You have ${namesOf(packs)}.` : 'You have no packs here.'}`,
  );
}

const namesOf = (packs: Pack[]): string =>
  [...packs.slice(0, MAX_NAMES_SHOWN).map(({ name }) => name), ...(packs.length > MAX_NAMES_SHOWN ? ['…'] : [])].join(
    ', ',
  );
