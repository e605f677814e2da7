import type { Entry } from '../files/entry.ts';
import { SKILL_FILE } from '../skill-file/skill-head.ts';
import { type Reading, readSkillFile, type SkillFile, type Survey } from './skill-file.ts';
import { skillFoldersBelow } from './skill-folders.ts';

/** Skills from claude.ai sit in a folder for each account, and only the signed-in account's load. */
export function readSyncedFolders(survey: Survey, synced: Entry, account: string | undefined): SkillFile[] {
  const reading: Reading = {
    survey,
    origin: { scope: 'synced', directory: synced.path },
    kind: 'skill',
    format: SKILL_FILE,
  };
  const isMarked = account !== undefined && synced.child(`.bucket-${account}`).type === 'file';
  return skillFoldersBelow(synced).map((folder) => {
    const loads = isMarked && folder.path === `${synced.path}/${account}/${folder.name}`;
    return readSkillFile(reading, folder.name, folder.child('SKILL.md'), loads ? undefined : { code: 'signed-out' });
  });
}
