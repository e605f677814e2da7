// The text of a SKILL.md: mostly plain, and otherwise odd or faulty in the ways that people's files are.

const WORDS = 'use when the user asks to review deploy test write plan fix code docs release data API PDF'.split(' ');
const SPICE = [
  'a & b',
  '<file>',
  '"quoted"',
  "it's",
  'é',
  '日本語',
  '🚀',
  'C#',
  'a/b',
  '100%',
  'x,  y',
  '(see docs)',
  '—',
];

const sentence = (dice, max = 14) =>
  `Use ${dice.several(2, max, () => dice.pick(dice.chance(0.08) ? SPICE : WORDS)).join(' ')}.`;

/** What may follow `description:`, given two sentences. */
const DESCRIPTIONS = [
  (a) => ` ${JSON.stringify(a)}`,
  (a) => ` '${a.replaceAll("'", "''")}'`,
  (a, b) => ` ${JSON.stringify(`  ${a}\n\t${b} `)}`,
  ...['|', '|-', '|+', '>', '>-', '> # note'].map((mark) => (a, b) => ` ${mark}\n  ${a}\n  ${b}`),
  (a, b) => ` >\n  ${a}\n\n  Triggers: ${b}\n`,
  (a, b) => ` |\n  ${a}\n  ---\n  - ${b}`,
  (a, b) => ` |\n${a}\n${b}`,
  (a, b) => ` ${a}\n  ${b}`,
  (a, b) => `\n  ${a}\n  ${b}`,
  (a, b) => `\n  "Use it for\n  plans." # ${a} ${b}`,
  (a, b) => ` ${a}\n${b}`,
  (a, b) => ` ${a} Triggers: ${b}`,
  (a, b) => ` ${a} Triggers: "one", 'two': ${b}`,
  (a, b) => ` ${a} Note: ${b} #1 tool`,
  (a, b) => ` ${a}\n  Examples: ${b}`,
  (a, b) => ` ${a} When: now\n  ${b}`,
  (a, b) => ` ${a} Examples:\\n<example>\\nuser: ${b}\\n</example>`,
  (a) => ` ${a} Triggers:`,
  (a) => ` ${a} See https://example.com/a#b at 10:30.`,
  (a, b) => ` ${a} # ${b}`,
  (a, b) => ` ${a} --- ${b}`,
  (a) => `    ${a}   `,
  (a) => `\t${a}`,
  (a) => a,
  ...['[beta]', '{x}', '`cmd`', '**Bold**', '@team', '"Fast"', "'Fast'", '- ', '!', '%', '&', '? ', '> ', '“Fast”'].map(
    (opening) => (a) => ` ${opening} ${a}`,
  ),
  (a) => ` "${a}`,
  () => ' "Say "hello" to the user."',
  () => " 'It's for the user.'",
  () => ' "Reads C:\\Users\\me and \\d+."',
  () => ' "Caf\\u00e9 \\"menu\\" \\\\ done"',
  (a) => ` ${a}\u00a0\u200b`,
  ...[
    '',
    ' ""',
    ' " "',
    ' ~',
    ' null',
    ' 42',
    ' 1.50',
    ' true',
    ' yes',
    ' 2025-01-31',
    ' [TODO]',
    ' [a, b]',
    ' {a: b}',
  ].map((value) => () => value),
  (a, b) => `\n  - ${a}\n  - ${b}`,
  ...[1019, 1020, 1021, 1500].map((length) => () => ` Use $PAD(${length})`),
  () => ` ${'🚀'.repeat(600)}`,
  () => ' |\n  $PAD(1024)',
];

const OTHER_LINES = [
  ...['true', 'true', 'true', 'false', 'yes', '"true"', 'True', ''].map(
    (value) => `disable-model-invocation: ${value}`,
  ),
  ...['false', 'true', '"false"', 'no'].map((value) => `user-invocable: ${value}`),
  ...['[file]', '[file] [mode]', '"[file]"', '<file>', '[a|b] <c>', '', '[--flag: x]'].map(
    (hint) => `argument-hint: ${hint}`,
  ),
  ...[' Read, Grep', ' [Read, Grep]', '\n  - Read\n  - Bash(git:*)', ' Bash(git add:*) Read', ' *', '', ' [1]'].map(
    (tools) => `allowed-tools:${tools}`,
  ),
  ...[
    '\n  author: me\n  version: 1.0',
    '\n  short-description: Short one',
    '\n  short-description: [a]',
    '\n  tags: [a, b]\n  note: one: two',
    '\n\tauthor: me',
    '\n  a: 1\n   b: 2',
    '\n  name: inner\n  description: Inner text',
    ' {"openclaw": {"emoji": "🚀"}}',
    ' text',
    ' [a]',
    '',
  ].map((value) => `metadata:${value}`),
  ...['license: MIT', 'license: 2', 'version: 1.0.0', 'model: opus', 'context: fork', 'compatibility: Needs: git'],
  ...['when_to_use: When asked', 'paths: "src/**"', 'paths: **/*.ts', 'tags:\n- a\n- b', 'tags: [a, b', 'author: @me'],
  ...[
    '# a comment',
    '',
    'stray words',
    'version: 1\nversion: 2',
    'description: Said twice.',
    'a: &x 1\nb: *x',
    '  odd: 1',
  ],
  'hooks:\n  PreToolUse:\n    - matcher: Bash\n      command: echo "a: b"',
];

const NAME_LINES = [
  ...['"N"', "'N'", 'N # note', 'N  ', 'My N', 'N_v1.2', 'kit:N', 'kit: N', 'kit/N', 'N?*', 'N<a>|b', 'Né', '-N', '.N'],
  ...['N (beta)', '" N "', 'N  two', '>\n  N', '[N]', 'N-$PAD(70)', '\n  N'],
].map((value) => (name) => `name: ${value.replace('N', name)}`);
const OTHER_NAME_LINES = [
  () => undefined,
  () => undefined,
  () => 'name:',
  (name) => `Name: ${name}`,
  (name) => `"name": ${name}`,
  (name) => `name : ${name}`,
  (name) => `name: ${name.padEnd(64, 'x')}`,
  (name) => `name: ${name.padEnd(65, 'x')}`,
  (name) => `name: 7${name.replace(/\D/g, '')}`,
];

const BODIES = [
  'Body of $FILE\n',
  '\n# Title\n\nFirst line.\n  Second & line.\n\n## Part\n- third\nFourth.\n',
  '# Only a title\n',
  'Text\n\n---\n\nname: in-the-body\n---\n',
  '',
];

const bytes = (buffer) => ({ base64: buffer.toString('base64') });
const SAVED_AS = [
  (text) => text.replaceAll('\n', '\r\n'),
  (text) => text.replaceAll('\n', '\r\n'),
  (text) => `\ufeff${text}`,
  (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
  (text) => bytes(Buffer.from(`${text}caf\u00e9\n`, 'latin1')),
  (text) => bytes(Buffer.from(`\ufeff${text}`, 'utf16le')),
  (text) => `\n${text}`,
  (text) => ` ${text}`,
  (text) => `<!-- generated -->\n${text}`,
  (text) => text.replace(/^---$/gm, '--- '),
  (text) => text.replace('\n---\n', '\n'),
  (text) => text.replace('\n---\n', '\n----\n'),
  (text) => text.replace('\n---\n', '\n...\n'),
  (text) => text.replace('\n---\n', '\n\n---\n'),
  (text) => text.replace(/\n---\n[\s\S]*/, '\n---'),
  (text) => text.replace(/^---\n[\s\S]*?\n---\n/, ''),
];

/** A file that every agent reads. `wordy` descriptions fill a budget. */
export function plainSkill(dice, name, wordy) {
  const typedOnly = dice.chance(0.1) ? 'disable-model-invocation: true\n' : '';
  return `---\nname: ${name}\ndescription: ${sentence(dice, wordy ? 150 : 14)}\n${typedOnly}---\nBody of $FILE\n`;
}

/** A file with about one or two oddities. */
export function oddSkill(dice, name) {
  const describe = dice.chance(0.55) ? dice.pick(DESCRIPTIONS) : (a) => ` ${a}`;
  const lines = [
    dice.chance(0.2) ? dice.pick([...NAME_LINES, ...OTHER_NAME_LINES])(name) : `name: ${name}`,
    dice.chance(0.05) ? undefined : `description:${describe(sentence(dice), sentence(dice))}`,
  ];
  if (dice.chance(0.1)) lines.reverse();
  if (dice.chance(0.55)) lines.push(...dice.several(1, 2, () => dice.pick(OTHER_LINES)));
  const text = `---\n${lines.filter((line) => line !== undefined).join('\n')}\n---\n${dice.pick(BODIES)}`;
  return dice.chance(0.18) ? dice.pick(SAVED_AS)(text) : text;
}
