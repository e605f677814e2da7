// A module of its own, so that `loadAgents` can load the other agents' code without the rest of core.
export { OTHER_AGENTS } from '@skillscope/core';
