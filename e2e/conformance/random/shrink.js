import { isDeepStrictEqual } from 'node:util';

/** Half a plugin record or usage record is a fault of its own, which could replace the difference being shrunk. */
const RECORDS = /\/plugins\/.*\.json$|\/\.claude\.json$/;

const isRecord = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

/** Drops runs of items, long ones first, for as long as what is left still `fails`. */
function fewest(items, fails) {
  let kept = items;
  for (let size = Math.ceil(items.length / 2); size > 0; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    for (let start = 0; start < kept.length; ) {
      const rest = kept.toSpliced(start, size);
      if (fails(rest)) kept = rest;
      else start += size;
    }
  }
  return kept;
}

/** Drops keys, items and lines, at every depth, except inside the keys that stay whole. */
function smallest(value, fails, staysWhole = () => false) {
  if (typeof value === 'string') {
    const lines = value.split(/(?<=\n)/);
    // Without its mark, a file that ran looks like one that did not.
    const keepsMark = (text) => text.includes('$FILE') === value.includes('$FILE');
    return lines.length > 1
      ? fewest(lines, (rest) => keepsMark(rest.join('')) && fails(rest.join(''))).join('')
      : value;
  }
  if (Array.isArray(value)) {
    const items = [...fewest(value, fails)];
    for (const [index, item] of items.entries())
      items[index] = smallest(item, (inner) => fails(items.with(index, inner)));
    return items;
  }
  if (!isRecord(value)) return value;
  // A file needs its one key, which says what kind it is.
  const isFile = ['json', 'base64', 'symlink'].some((kind) => kind in value);
  const entries = Object.entries(value);
  const kept = Object.fromEntries(isFile ? entries : fewest(entries, (rest) => fails(Object.fromEntries(rest))));
  for (const key of Object.keys(kept).filter((name) => !staysWhole(name)))
    kept[key] = smallest(kept[key], (inner) => fails({ ...kept, [key]: inner }), staysWhole);
  return kept;
}

/** A cached plugin without its install record would also bring a difference of its own. */
function hasStrayPlugin({ files = {} }) {
  const has = (part) => Object.keys(files).some((file) => file.includes(part));
  return has('/plugins/cache/') && !has('/installed_plugins.json');
}

/** A small case on which `differenceOn` still finds a difference. `at` says where the first one lies. */
export function shrink({ ask, ...tree }, { at: [part, name] }, differenceOn) {
  // Each name costs a run of Claude Code, so only the one that differs is asked.
  const question = part === 'runs' ? { ask: [name] } : {};
  const once = (candidate) => !hasStrayPlugin(candidate) && differenceOn({ ...candidate, ...question });
  // A race in Claude Code can make any tree differ once.
  const differenceIn = (candidate) => once(candidate) && once(candidate);
  const small = smallest(tree, differenceIn, (file) => RECORDS.test(file));
  // Records lose their parts last, and only while the difference stays exactly the same.
  const difference = differenceIn(small);
  const keepsDifference = (candidate) => isDeepStrictEqual(differenceIn(candidate), difference);
  return { ...(difference ? smallest(small, keepsDifference) : small), ...question };
}
