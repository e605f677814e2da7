// Parts of js-yaml 4 that its published types leave out.
import 'js-yaml';

declare module 'js-yaml' {
  export const types: { merge: Type };
  export interface LoadOptions {
    maxDepth?: number;
  }
}
