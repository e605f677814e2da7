// What `claude plugin marketplace add` and `claude plugin install` ask for, beyond what loading a plugin does.
// e2e/conformance/marketplaces holds their recorded answers.
import { anything, each, matching, oneOf, shape, tagged, whole } from '../../../base/expectations.ts';

/** Either half of `plugin@marketplace`. */
export const NAME = matching(
  'up to 255 ASCII letters and digits, with . _ or - only after the first',
  /^[a-z0-9][\w.-]{0,254}$/i,
);

export const INSTALLABLE_ENTRY = shape({}, { name: NAME });

export const FETCHABLE_SOURCE = tagged('source', {
  ...each(anything, 'github url git-subdir'),
  npm: shape({ registry: matching('an http or https URL', /^https?:/i) }),
  archive: shape({ url: matching('an https URL', /^https:/i) }),
  command: shape({
    timeout: whole(1, 600),
    mode: oneOf('copy', 'link'),
    command: matching('printable ASCII without four blanks in a row', /^(?!.* {4})[ -~]+$/),
  }),
});
