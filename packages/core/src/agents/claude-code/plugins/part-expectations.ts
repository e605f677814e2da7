// What Claude Code demands of each part that a manifest or a marketplace entry declares.
import {
  allOf,
  anyOf,
  anything,
  arrayOf,
  check,
  type Expectation,
  each,
  type Fields,
  flag,
  ifObject,
  mapOf,
  matching,
  nonEmptyText,
  number,
  object,
  oneOf,
  rule,
  shape,
  tagged,
  text,
  texts,
  whole,
} from '../../../base/expectations.ts';
import { listOf, recordOf } from '../../../base/json.ts';
import { findFaults, matchers } from '../settings/schema.ts';
import { HOOK_EVENTS } from '../settings/stray-hooks.ts';

const oneOrMany = (item: Expectation): Expectation => anyOf(item, arrayOf(item, 'a list of such'));

const keyedBy = (key: Expectation, item: Expectation): Expectation =>
  allOf(mapOf(item), {
    ...object,
    inspect: (record, path) => Object.keys(recordOf(record)).flatMap((name) => check(key, name, [...path, name])),
  });

/** Like `shape`, but any other key is a fault. */
function closedShape(optional: Fields, required: Fields): Expectation {
  const keys = Object.keys({ ...optional, ...required });
  const known = rule('left out, as Claude Code knows no such key', (key) => keys.includes(String(key)));
  return allOf(shape(optional, required), keyedBy(known, anything));
}

const areDistinct = (values: unknown[]): boolean => new Set(values).size === values.length;

const path = matching('a path that starts with ./', /^\.\//);
const pathOf = (ending: string): Expectation =>
  matching(`the path of a ${ending} file that starts with ./`, new RegExp(`^\\./.*${ending.replaceAll('.', '\\.')}$`));
const jsonPath = pathOf('.json');

const mappedCommand = allOf(
  shape({ source: path, ...each(text, 'content description argumentHint model'), allowedTools: texts }),
  rule('an object with either source or content', (value) => {
    const { source, content } = recordOf(value);
    return Boolean(source) !== Boolean(content);
  }),
);

/** As in a settings file, only a broken hook that could have stopped a tool counts. */
const inlineHooks: Expectation = {
  ...object,
  inspect: (hooks, at) => findFaults({ hooks }).map((fault) => ({ ...fault, path: [...at, ...fault.path.slice(1)] })),
};

const localServer = shape({ args: texts, env: mapOf(text), timeout: whole(1) }, { command: nonEmptyText });
const connection = { headers: mapOf(text), headersHelper: text, timeout: whole(1) };
const oauth = shape({
  clientId: text,
  callbackPort: whole(1),
  scopes: nonEmptyText,
  authServerMetadataUrl: matching('an https URL', /^https:\/\/\S+$/),
});
const typedServer = tagged('type', {
  stdio: localServer,
  ...each(shape({ ...connection, oauth }, { url: text }), 'http streamable-http sse'),
  ws: shape(connection, { url: text }),
  sdk: shape({}, { name: text }),
});
const mcpServer: Expectation = {
  ...object,
  inspect: (server, at) => check(recordOf(server).type === undefined ? localServer : typedServer, server, at),
};
const bundle = matching('the path or URL of a .mcpb or .dxt bundle', /^(\.\/|[a-z]+:\/\/).*\.(mcpb|dxt)$/);

const languageServer = closedShape(
  {
    args: arrayOf(nonEmptyText, 'a list of text'),
    transport: oneOf('stdio', 'socket'),
    env: mapOf(text),
    workspaceFolder: text,
    maxRestarts: whole(0),
    ...each(anything, 'initializationOptions settings'),
    ...each(whole(1), 'startupTimeout shutdownTimeout'),
    ...each(flag, 'restartOnCrash diagnostics'),
  },
  {
    command: matching('a program without arguments', /^(\/.*|[^ ]+)$/s),
    extensionToLanguage: allOf(
      keyedBy(matching('under an extension such as .go', /^\../), nonEmptyText),
      rule('an object with at least one extension', (value) => Object.keys(recordOf(value)).length > 0),
    ),
  },
);

const monitor = closedShape(
  { when: matching('"always" or "on-skill-invoke:" and a name', /^(always$|on-skill-invoke:.)/) },
  each(nonEmptyText, 'name command description'),
);
const monitors = anyOf(
  jsonPath,
  allOf(
    arrayOf(monitor),
    rule('a list in which no name repeats', (items) => areDistinct(listOf(items).map((item) => recordOf(item).name))),
  ),
);

const option = allOf(
  closedShape(
    {
      ...each(flag, 'required multiple sensitive'),
      ...each(number, 'min max'),
      default: anyOf(text, number, flag, texts),
      options: arrayOf(nonEmptyText, 'a list of text'),
    },
    { type: oneOf('string', 'number', 'boolean', 'directory', 'file'), title: text, description: text },
  ),
  rule(
    'a single, plain string if it has options, which all differ and hold its default unless it is required',
    (value) => {
      const { options, type, multiple, sensitive, required, default: preset } = recordOf(value);
      if (!Array.isArray(options)) return true;
      const hasValue = preset === undefined ? required === true : options.includes(preset);
      return type === 'string' && !multiple && !sensitive && hasValue && options.length > 0 && areDistinct(options);
    },
  ),
);
const userConfig = keyedBy(
  matching('under a key of letters, digits and _, with no digit first', /^[a-z_]\w*$/i),
  option,
);

const plainName = matching('a name of letters, digits and . _ -', /^[a-z0-9][\w.-]*$/i);
const dependency = anyOf(
  matching('a name or name@marketplace', /^[a-z0-9][\w.-]*(@[a-z0-9][\w.-]*)?(@\^[^@]*)?$/i),
  shape({ marketplace: plainName }, { name: plainName }),
);

/** The fields that a manifest and a marketplace entry share. */
export const PARTS: Fields = {
  skills: oneOrMany(matching(path.expected, /^\.(\/|$)/)),
  commands: anyOf(oneOrMany(path), mapOf(mappedCommand)),
  agents: oneOrMany(pathOf('.md')),
  ...each(oneOrMany(path), 'outputStyles workflows themes'),
  hooks: oneOrMany(anyOf(jsonPath, inlineHooks)),
  mcpServers: oneOrMany(anyOf(jsonPath, bundle, mapOf(mcpServer))),
  lspServers: oneOrMany(anyOf(jsonPath, mapOf(languageServer))),
  monitors,
  experimental: ifObject({ ...each(oneOrMany(path), 'themes outputStyles'), monitors, evals: oneOrMany(text) }),
  channels: arrayOf(closedShape({ displayName: text, userConfig }, { server: nonEmptyText })),
  userConfig,
  settings: object,
  types: pathOf('.d.ts'),
  version: text,
  defaultEnabled: flag,
  dependencies: arrayOf(dependency),
};

/** A marketplace entry's hooks are not forgiven as a manifest's are. */
export const entryHooks = oneOrMany(anyOf(jsonPath, closedShape(each(matchers, HOOK_EVENTS.join(' ')), {})));
