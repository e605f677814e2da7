export { pluginTrust } from './plugin-trust.ts';
export { rankTrust, trustHeadline, trustSubjects } from './report.ts';
export { skillTrust } from './skill-trust.ts';
