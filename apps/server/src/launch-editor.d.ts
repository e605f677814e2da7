declare module 'launch-editor/guess.js' {
  export default function guess(): [editor: string | null, ...args: string[]];
}
