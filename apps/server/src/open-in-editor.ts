/// <reference path="./launch-editor.d.ts" />
import { baseName, Refusal } from '@skillscope/core';

const TERMINAL_EDITOR = /^(vi|vim|nvim|nano|pico|emacs|hx|helix|micro|kak|ed)$/;

/** Always an editor, never the system's default program, which for a script would be to run it. */
export async function openInEditor(file: string): Promise<void> {
  const [{ default: launch }, { default: guess }] = await Promise.all([
    import('launch-editor'),
    import('launch-editor/guess.js'),
  ]);
  const [editor] = guess();
  if (!editor) throw new Refusal('No editor was found. Set VISUAL or EDITOR, and start Skillscope again.');
  // It would open in the server's own terminal, and the library kills it, unsaved text and all, to open the next.
  if (TERMINAL_EDITOR.test(baseName(editor))) throw new Refusal(`${editor} runs in a terminal. Open ${file} there.`);
  launch(file);
}
