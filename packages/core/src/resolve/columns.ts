import { eastAsianWidth } from 'get-east-asian-width';

const PLAIN = /^[ -~\u00a0-\u00ac\u00ae-\u02ff\u2010-\u2027\u2190-\u21ff]*$/;
const NOT_ASCII = /[#*0-9]?[^ -~]+/g;
const EMOJI = String.raw`\p{RI}{2}|[#*0-9]\ufe0f?\u20e3|\p{Extended_Pictographic}(?:\ufe0f|\p{Emoji_Modifier}|\u200d\p{Extended_Pictographic})+`;
const unit = new RegExp(String.raw`(${EMOJI})|([\p{Mn}\p{Me}\p{Cf}\p{Cc}])|[^]`, 'gu');

/** The width of text in terminal columns, which is how Claude Code counts its budget. */
export function columnsOf(text: string): number {
  if (PLAIN.test(text)) return text.length;
  let columns = text.length;
  for (const run of text.match(NOT_ASCII) ?? []) {
    columns -= run.length;
    for (const [character, emoji, zeroWidth] of run.matchAll(unit)) {
      if (emoji) columns += 2;
      else if (!zeroWidth) columns += eastAsianWidth(character.codePointAt(0) ?? 0);
    }
  }
  return columns;
}
