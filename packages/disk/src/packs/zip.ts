// Unpacks a .zip or .skill file.
import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import zlib from 'node:zlib';
import { Refusal, SOURCE_LIMITS, tooManyBytes, tooManyFiles } from '@skillscope/core';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { causeOf, errorCode } from '../files/system-paths.ts';
import type { PackedFile, UnpackedTree } from './unpacked-tree.ts';

interface ZippedFile extends PackedFile {
  entry: Entry;
}

export async function unpackZip(file: string, tree: UnpackedTree, signal: AbortSignal): Promise<void> {
  const refuse = (error: unknown): never => {
    if (error instanceof Refusal) throw error;
    const isSystems = /^E[A-Z]+$/.test(errorCode(error) ?? '');
    throw new Refusal(`Cannot read ${file}: ${isSystems ? causeOf(error) : 'it is not a zip file, or is damaged'}.`);
  };
  const { zip, bytes } = await openZip(file).catch(refuse);
  for (const zipped of tree.admit(await listFiles(zip).catch(refuse))) {
    signal.throwIfAborted();
    if (!zipped.entry.canDecodeFileData())
      throw new Refusal(`Cannot read ${file}: it is encrypted, or compressed in an unusual way.`);
    tree.write(zipped, await contentOf(zip, bytes, zipped.entry).catch(refuse));
  }
}

async function openZip(file: string): Promise<{ zip: ZipFile; bytes: Buffer }> {
  const stats = fs.statSync(file);
  if (!stats.isFile()) throw new Error('not a file');
  if (stats.size > SOURCE_LIMITS.bytes) throw tooManyBytes();
  const bytes = await fs.promises.readFile(file);
  // With decoded names, yauzl would stop at the first that leaves the folder instead of letting us report it.
  const zip = await yauzl.fromBufferPromise(bytes, {
    decodeStrings: false,
  });
  if (zip.entryCount > SOURCE_LIMITS.files) throw tooManyFiles();
  return { zip, bytes };
}

async function listFiles(zip: ZipFile): Promise<ZippedFile[]> {
  const files: ZippedFile[] = [];
  for await (const entry of zip.eachEntry()) {
    const path = nameOf(entry);
    const mode = entry.externalFileAttributes >>> 16;
    const kind = (mode & 0o170000) === 0o120000 ? 'link' : mode & 0o100 ? 'executable' : 'file';
    // macOS adds a folder of its own records.
    if (!path.endsWith('/') && !path.startsWith('__MACOSX/'))
      files.push({ path, kind, size: entry.uncompressedSize, entry });
  }
  return files;
}

/** Many programs write UTF-8 without saying so, and PowerShell separates folders with backslashes. */
function nameOf({ fileNameRaw, generalPurposeBitFlag, extraFields }: Entry): string {
  const flags = isUtf8(fileNameRaw) ? 0x800 : generalPurposeBitFlag;
  return yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false).replace(/^(\.\/)+/, '');
}

/** Never inflates more than the entry declared. A stream for each entry would take several times as long. */
async function contentOf(zip: ZipFile, bytes: Buffer, entry: Entry): Promise<Buffer> {
  const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
  const stored = bytes.subarray(fileDataStart, fileDataStart + entry.compressedSize);
  const maxOutputLength = entry.uncompressedSize + 1;
  const content = entry.compressionMethod === 0 ? stored : zlib.inflateRawSync(stored, { maxOutputLength });
  if (content.length !== entry.uncompressedSize || zlib.crc32(content) !== entry.crc32) throw new Error('damaged');
  return content;
}
