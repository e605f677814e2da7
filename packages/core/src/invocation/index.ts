export { previewRun } from './preview-run.ts';
