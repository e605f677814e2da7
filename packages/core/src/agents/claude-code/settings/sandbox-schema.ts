import {
  allOf,
  arrayOf,
  each,
  flag,
  mapOf,
  matching,
  nonEmptyText,
  number,
  oneOf,
  rule,
  shape,
  tagged,
  text,
  texts,
  whole,
} from '../../../base/expectations.ts';
import { listOf, recordOf } from '../../../base/json.ts';

const variableName = matching('the name of a variable', /^[A-Za-z_]\w*$/);

/** The pattern is only compiled, and never run: the empty first alternative always matches. */
const patternWithGroup = rule('a regular expression with a group', (value) => {
  try {
    return typeof value === 'string' && (new RegExp(`|${new RegExp(value).source}`).exec('')?.length ?? 0) > 1;
  } catch {
    return false;
  }
});

const masking = {
  extract: patternWithGroup,
  onExtractNoMatch: oneOf('warn', 'deny', 'error'),
  decode: oneOf('jwt'),
  maskClaims: allOf(
    arrayOf(nonEmptyText),
    rule('a list that is not empty', (value) => listOf(value).length > 0),
  ),
  injectHosts: texts,
};
const decodesForClaims = rule('given "decode" along with "maskClaims"', (value) => {
  const { maskClaims, decode } = recordOf(value);
  return maskClaims === undefined || decode !== undefined;
});
const decodesOrExtracts = rule('given only one of "decode" and "extract"', (value) => {
  const { extract, decode } = recordOf(value);
  return extract === undefined || decode === undefined;
});
const filePath = matching('the path of a file', /[^/]$/);

const credentialFile = tagged('mode', {
  deny: shape({}, { path: nonEmptyText }),
  mask: allOf(shape({ ...masking, maskDuplicates: flag }, { path: filePath }), decodesForClaims),
});
const credentialVariable = tagged('mode', {
  deny: shape({}, { name: variableName }),
  mask: allOf(shape(masking, { name: variableName }), decodesForClaims, decodesOrExtracts),
});
const awsPairs = allOf(
  arrayOf(shape({ sessionTokenVar: variableName }, each(variableName, 'accessKeyIdVar secretAccessKeyVar'))),
  rule('a list that names each variable once', (pairs) => {
    const names = listOf(pairs)
      .map(recordOf)
      .flatMap(({ accessKeyIdVar, secretAccessKeyVar, sessionTokenVar }) => [
        accessKeyIdVar,
        secretAccessKeyVar,
        sessionTokenVar,
      ])
      .filter(Boolean);
    return new Set(names).size === names.length;
  }),
);
const serviceName = rule('text with * only at its end', (value) => typeof value === 'string' && !/\*./s.test(value));

export const sandbox = shape({
  ...each(
    flag,
    `allowAppleEvents allowManagedExcludedCommandsOnly allowNestedUserNamespaces allowNewRepositories
    allowUnsandboxedCommands autoAllowBashIfSandboxed enabled enableWeakerNestedSandbox
    enableWeakerNetworkIsolation failIfUnavailable`,
  ),
  excludedCommands: texts,
  ignoreViolations: mapOf(texts),
  ripgrep: shape({ args: texts }, { command: text }),
  network: shape({
    ...each(flag, 'allowAllUnixSockets allowLocalBinding allowManagedDomainsOnly strictAllowlist'),
    ...each(texts, 'allowedDomains deniedDomains allowUnixSockets trustGitOverSsh'),
    allowMachLookup: arrayOf(serviceName, 'a list of text'),
    ...each(number, 'httpProxyPort socksProxyPort'),
    allowLocalPorts: arrayOf(whole(1, 65535), 'a list of ports'),
    tlsTerminate: shape({
      ...each(nonEmptyText, 'caCertPath caKeyPath'),
      excludeDomains: texts,
      extraCaCertPaths: arrayOf(nonEmptyText, 'a list of text'),
      onlyWhereNeeded: flag,
    }),
  }),
  filesystem: shape({
    ...each(flag, 'allowManagedReadPathsOnly disabled'),
    ...each(texts, 'allowRead allowWrite denyRead denyWrite'),
  }),
  credentials: shape({
    preset: oneOf('standard', 'none'),
    allowPlaintextInject: flag,
    files: arrayOf(credentialFile),
    envVars: arrayOf(credentialVariable),
    awsPairs,
    sigv4: shape(each(oneOf('deny', 'passthrough'), 'streaming presigned sigv4a')),
  }),
});
