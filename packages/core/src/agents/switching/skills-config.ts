// Codex's `skills.config`: a list of tables, which TOML can spell with headers, inline, or under dotted keys.
import { type AST, getStaticTOMLValue, ParseError, parseTOML } from 'toml-eslint-parser';
import { appendItem, insertion, type List, removal, removeItem, replacement } from '../../base/edit-list.ts';
import { recordOf } from '../../base/json.ts';
import type { Splice } from '../../base/splices.ts';
import { lineEndOf } from '../../base/text.ts';
import { SettingsFault, type SwitchFormat } from '../../model/switches.ts';

type Table = AST.TOMLTable | AST.TOMLInlineTable;
type Place = { path: (string | number)[]; node: AST.TOMLTable | AST.TOMLContentNode };

/** An entry's key is the line that selects the skill, as it is written to the file. */
export const selectorOf = (kind: 'name' | 'path', value: string): string =>
  `${kind} = ${JSON.stringify(value).replaceAll('\x7F', '\\u007F')}`;

function parse(text: string): AST.TOMLProgram {
  try {
    return parseTOML(text.replace(/^\uFEFF/, ' '), { tomlVersion: '1.1' });
  } catch (error) {
    if (!(error instanceof ParseError)) throw new SettingsFault('it is nested too deeply', 1);
    throw new SettingsFault(
      error.message.replace(/^./, (first) => first.toLowerCase()),
      error.lineNumber,
    );
  }
}

/** Every table and value, by its full key. The items of an inline list are not entered. */
const placesIn = (body: (AST.TOMLKeyValue | AST.TOMLTable)[], above: Place['path']): Place[] =>
  body.flatMap((item) => {
    const [node, path] =
      item.type === 'TOMLTable' ? [item, item.resolvedKey] : [item.value, [...above, ...getStaticTOMLValue(item.key)]];
    return [{ path, node }, ...('body' in node ? placesIn(node.body, path) : [])];
  });

const fieldOf = (table: Table, name: string): AST.TOMLContentNode | undefined =>
  table.body.find(({ key }) => getStaticTOMLValue(key).join('.') === name)?.value;

function keyOf(table: Table): string | undefined {
  const [name, path] = [fieldOf(table, 'name'), fieldOf(table, 'path')];
  const field = name ?? path;
  const value = field && !(name && path) && getStaticTOMLValue(field);
  return typeof value === 'string' ? selectorOf(name ? 'name' : 'path', value) : undefined;
}

function enabledOf(table: Table): AST.TOMLBooleanValue {
  const field = fieldOf(table, 'enabled');
  if (field?.type === 'TOMLValue' && field.kind === 'boolean') return field;
  throw new SettingsFault('an entry of skills.config needs enabled = true or false', table.loc.start.line);
}

function configIn(program: AST.TOMLProgram): { tables: Table[]; list?: AST.TOMLArray; holder?: AST.TOMLInlineTable } {
  const found: ReturnType<typeof configIn> = { tables: [] };
  for (const { path, node } of placesIn(program.body[0].body, [])) {
    const [top, second, index] = path;
    if (top !== 'skills' || (typeof second === 'string' && second !== 'config')) continue;
    if (path.length === 1 && node.type === 'TOMLInlineTable') found.holder = node;
    else if (path.length === 3 && node.type === 'TOMLTable' && typeof index === 'number') found.tables.push(node);
    else if (path.length === 2 && node.type === 'TOMLArray' && node.elements.every((it) => 'body' in it))
      Object.assign(found, { list: node, tables: node.elements });
    else if (path.length === 1 ? node.type !== 'TOMLTable' : typeof index !== 'number')
      throw new SettingsFault('skills.config is not a list of tables', node.loc.start.line);
  }
  return found;
}

const listOf = (node: AST.TOMLArray | AST.TOMLInlineTable): List => ({
  span: node.range,
  items: ('body' in node ? node.body : node.elements).map(({ range }) => range),
});

function removeTable(text: string, table: Table): Splice[] {
  if (table.type === 'TOMLInlineTable') {
    const list = table.parent as AST.TOMLArray;
    return removeItem(text, listOf(list), list.elements.indexOf(table));
  }
  const header = removal(text, [table.range[0], text.indexOf(']]', table.key.range[1]) + 2]);
  // The blank line above goes too, as it came with the table.
  const blank = /^\r?\n/.test(header.removed) ? (/\r?\n$/.exec(text.slice(0, header.offset))?.[0] ?? '') : '';
  return [
    { ...header, offset: header.offset - blank.length, removed: blank + header.removed },
    ...table.body.map(({ range }) => removal(text, range)),
  ];
}

function appendTable(text: string, { list, holder }: ReturnType<typeof configIn>, lines: string[]): Splice[] {
  const inline = `{ ${lines.join(', ')} }`;
  if (list) return appendItem(text, listOf(list), inline, '  ');
  if (holder) return appendItem(text, listOf(holder), `config = [${inline}]`, '  ');
  const lineEnd = lineEndOf(text);
  const table = ['[[skills.config]]', ...lines].join(lineEnd);
  if (/^\uFEFF?$/.test(text)) return [insertion(text.length, table + lineEnd)];
  return [insertion(text.replace(/\r?\n$/, '').length, lineEnd + lineEnd + table)];
}

export const skillsConfig: SwitchFormat = {
  read(text) {
    const program = parse(text);
    const entries = configIn(program).tables.flatMap((table): [string, boolean][] => {
      const [key, { value }] = [keyOf(table), enabledOf(table)];
      return key === undefined ? [] : [[key, value]];
    });
    const { skills, ...others } = getStaticTOMLValue(program);
    const rest = [others, { ...recordOf(skills), config: undefined }];
    return { entries: new Map(entries), rest };
  },
  nextEdit(text, key, isEnabled) {
    const config = configIn(parse(text));
    const table = config.tables.findLast((candidate) => keyOf(candidate) === key);
    if (!table) return isEnabled === undefined ? [] : appendTable(text, config, [key, `enabled = ${isEnabled}`]);
    const { value, range, loc } = enabledOf(table);
    if (isEnabled !== undefined) return value === isEnabled ? [] : [replacement(text, range, String(isEnabled))];
    if (table.body.length > 2)
      throw new SettingsFault('this entry has other keys, which would be lost', loc.start.line);
    return removeTable(text, table);
  },
  nextTidying: () => [],
  describe: ({ key, from, to }) =>
    `skills.config: ${to === undefined ? 'removes' : from === undefined ? 'adds' : 'sets'} ${key}, enabled = ${to ?? from}`,
};
