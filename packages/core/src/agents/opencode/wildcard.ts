/** `*` stands for any text and `?` for one character. A regular expression could take exponential time on many stars. */
export function matchesWildcard(text: string, pattern: string): boolean {
  let at = 0;
  let star = -1;
  let resumeAt = 0;
  for (let index = 0; index < text.length; ) {
    if (pattern[at] === '*') [star, resumeAt] = [at++, index];
    else if (pattern[at] === '?' || pattern[at] === text[index]) [at, index] = [at + 1, index + 1];
    else if (star < 0) return false;
    else [at, index] = [star + 1, ++resumeAt];
  }
  return /^\**$/.test(pattern.slice(at));
}
