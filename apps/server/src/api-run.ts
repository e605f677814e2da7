export type RunReads = {};
