import { requestOf, skillsIn } from './request.js';

const ROW = /^(.+\n?|) \[Enabled\]\n {2}Description: ([\s\S]*?)\n {2}Location: +(.*)$/gm;

async function list({ start }) {
  const { stdout } = await start(['skills', 'list']).ended;
  return [...stdout.matchAll(ROW)].map(([, name, description, file]) => ({ name, file, description }));
}

export const gemini = {
  binary: '.bin/gemini',
  // Otherwise it starts a second copy of itself, with more memory.
  variables: { GEMINI_CLI_NO_RELAUNCH: 'true' },
  badSettings: /Please fix the configuration/,
  list,
  async observe(session) {
    const variables = {
      GOOGLE_GENAI_USE_VERTEXAI: 'true',
      GOOGLE_API_KEY: 'stub',
      GOOGLE_VERTEX_BASE_URL: session.url,
    };
    const started = session.start(['--model', 'gemini-2.5-pro', '--prompt', 'hello'], { variables });
    try {
      return skillsIn(await requestOf(started, session.request));
    } catch (error) {
      // In an untrusted folder it takes no prompt from a script, so its own list stands in.
      if (error.message.includes('not running in a trusted directory')) return list(session);
      throw error;
    }
  },
};
