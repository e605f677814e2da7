import fs from 'node:fs';

const HEADING = `Skillscope's command and page are bundled from the packages below, which have their own licences.
Not all of the code of each package is included.`;
const DIVIDER = `\n\n${'='.repeat(80)}\n\n`;
const NOTICE_FILE = /^(licen[cs]e|copying|notice)/i;
/** Tools that put some code of their own into what they build. */
const BUILD_TOOLS = ['rolldown', 'tailwindcss', 'vite'].map((name) => `node_modules/${name}`);

const readJson = (file) => JSON.parse(fs.readFileSync(file, 'utf8'));

/** The notices of every package that can end up in dist/, going by the lock file. */
export function licenceNotices() {
  const folders = Object.entries(readJson('package-lock.json').packages)
    .filter(
      ([folder, { dev, link }]) => folder.includes('node_modules/') && !link && (!dev || BUILD_TOOLS.includes(folder)),
    )
    .map(([folder]) => folder)
    // An optional package for another platform is not installed.
    .filter((folder) => fs.existsSync(folder));
  return `${[HEADING, ...new Set(folders.map(noticeOf))].join(DIVIDER)}\n`;
}

function noticeOf(folder) {
  const { name, version, license, author } = readJson(`${folder}/package.json`);
  const texts = fs
    .readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && NOTICE_FILE.test(entry.name))
    .map((entry) => fs.readFileSync(`${folder}/${entry.name}`, 'utf8').trim());
  const text = texts.join('\n\n') || `By ${author?.name ?? author ?? 'its authors'}. It comes with no licence file.`;
  return `${name} ${version} (${license})\n\n${text}`;
}
