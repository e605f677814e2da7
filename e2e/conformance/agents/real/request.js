/** Every string in a JSON value. */
export const stringsIn = (value) =>
  typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(stringsIn);

const SKILL = /<skill>\s*<name>(.*?)<\/name>\s*<description>(.*?)<\/description>\s*<location>(.*?)<\/location>/gs;

/** The `<skill>` elements in a model request, as Gemini CLI, Copilot CLI and OpenCode write them. */
export function skillsIn(request) {
  const prompt = stringsIn(request).find((piece) => piece.includes('</available_skills>')) ?? '';
  return [...prompt.matchAll(SKILL)].map(([, name, description, file]) => ({ name, description, file }));
}

/** The first request of a started agent. If it ends without one, this fails with what it printed. */
export const requestOf = ({ ended }, request) =>
  Promise.race([request, ended.then(({ stderr }) => Promise.reject(new Error(`No request was sent. ${stderr}`)))]);
