export type TrustReads = {};
