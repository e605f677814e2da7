import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { applyIntent, machineOf, undoChange, Workspace } from '../../packages/disk/src/index.ts';
import { writerOf } from '../../packages/disk/src/writing.ts';
import { serveTree } from '../support/serve-tree.js';
import { folderOnOtherDisk } from '../support/system.js';
import { terminal } from '../terminal/command.js';

const PRELOAD = fileURLToPath(new URL('write-preload.cjs', import.meta.url));

/** A scratch tree in which the built command and the server meet the fault that `arm` sets. */
export function rig(files, { onOtherDisk = false } = {}) {
  const tree = terminal(files);
  const dataHome = onOtherDisk ? folderOnOtherDisk() : tree.path('data');
  const dataDir = `${dataHome}/skillscope`;
  fs.mkdirSync(dataDir, { recursive: true });

  const faultFile = `${dataHome}/fault.json`;
  const envWith = (file) => ({ XDG_DATA_HOME: dataHome, FAULT_FILE: file, NODE_OPTIONS: `--require "${PRELOAD}"` });
  let armings = 0;
  function arm(fault = {}, file = faultFile) {
    fs.rmSync(`${file}.struck`, { force: true });
    // Renamed into place, since a server may read it at any moment. The number makes the count start again.
    fs.writeFileSync(`${file}.new`, JSON.stringify({ ...fault, arming: ++armings }));
    fs.renameSync(`${file}.new`, file);
  }
  arm();

  const open = () => new Workspace(machineOf(tree.env, tree.home, tree.path('managed')), dataDir);
  const ownFiles = () => fs.readdirSync(dataDir, { recursive: true }).sort();
  return {
    ...tree,
    dataDir,
    open,
    arm,
    hasStruck: () => fs.existsSync(`${faultFile}.struck`),
    suspendedId: () => Number(fs.readFileSync(`${faultFile}.struck`, 'utf8')),
    /** With a `fault`, this process meets that one instead. */
    run(args, fault) {
      const file = fault ? `${faultFile}.${armings}` : faultFile;
      if (fault) arm(fault, file);
      return tree.run(args, { env: envWith(file) });
    },
    serve: () => serveTree(tree, { env: envWith(faultFile) }),
    change: (intent) => applyIntent(open(), { project: tree.project }, intent),
    undo: () => undoChange(open(), tree.project),
    standing: () => [...writerOf(open()).entries()].filter(({ undone }) => !undone).length,
    /** The user's files, and what the data directory keeps for the user. */
    picture: () => ({ ...tree.picture(), kept: ownFiles().filter((name) => /^(archive|profiles)/.test(name)) }),
    leftovers: () => ownFiles().filter((name) => /\.skillscope-|pending|write\.lock|token\./.test(name)),
    /** As if the five seconds had passed. */
    expireLock: () => fs.existsSync(`${dataDir}/write.lock`) && fs.utimesSync(`${dataDir}/write.lock`, 0, 0),
  };
}
