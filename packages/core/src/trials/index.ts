export * from './observation.ts';
export * from './refusal.ts';
export * from './requests.ts';
export * from './score.ts';
